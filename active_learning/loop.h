// One round of active learning: retrain on the labels so far, predict, and choose what to ask next.
#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "active_learning/learner.h"
#include "active_learning/stopping/stability.h"
#include "active_learning/strategies/strategy.h"

namespace clotscan::active {

struct LoopOptions {
  std::vector<std::string> classes;  // models::seven_classes(), or a site's own.
  models::TrainingOptions training;  // From parse_learner(). Its `run` has the seed and threads.
  StrategyKind strategy = StrategyKind::automatic;
};

// The whole state of the labelling. It may differ in any way from the last request.
struct Request {
  std::vector<Labelled> labels;     // Oldest first. A report's last label is the one that counts.
  std::vector<PoolIndex> held_out;  // The validation sample: never offered, never learnt from.
  std::vector<PoolIndex> excluded;  // Skipped, or being read: not offered.
  std::size_t count = 1;            // Of reports to offer.
};

struct Round {
  // The most wanted first. Fewer than were asked for when no more are left; `auto` leaves out
  // duplicates of labelled texts.
  std::vector<PoolIndex> next;
  Predictions predictions;
  std::vector<std::size_t> class_counts;  // Of the labels that were learnt from.
  // From a model without the latest `look_back` labels to this one. Unset with too few labels.
  std::optional<Change> change;
  std::shared_ptr<const Model> model;
};

// For one thread at a time.
class Loop {
 public:
  // `pool` must outlive the loop and its rounds. `source` is the pool's. It is called only in here,
  // and not at all for `hybrid` with a strategy that has no "similarity" in its name.
  Loop(const Pool& pool, const ReportSource& source, LoopOptions options);

  // A report or class out of range is a std::out_of_range.
  Round step(const Request& request);

 private:
  const Pool& pool_;
  std::size_t class_count_;
  std::uint64_t seed_;
  std::unique_ptr<const Learner> learner_;
  std::unique_ptr<Strategy> strategy_;
};

}  // namespace clotscan::active
