// Selecting: a strategy says which reports to label next. It trains nothing.
#pragma once

#include <memory>
#include <span>
#include <string>
#include <vector>

#include "active_learning/learner.h"
#include "active_learning/methods.h"
#include "corpora/rng.h"

namespace clotscan::active {

struct Situation {
  std::span<const Labelled> labels;       // Any may have changed or gone since the last call.
  std::span<const PoolIndex> candidates;  // Readable, unlabelled and ascending.
  const Model& model;                     // Fitted on `labels`.
};

// For one thread.
class Strategy {
 public:
  virtual ~Strategy() = default;

  // Up to `count` of the candidates, the most wanted first. Equals come in random order.
  virtual std::vector<PoolIndex> select(const Situation& situation, std::size_t count,
                                        Rng& rng) = 0;
};

// `pool` must outlive the strategy; the others need not.
std::unique_ptr<Strategy> make_strategy(StrategyKind kind, const Pool& pool,
                                        std::span<const std::string> classes, PoolVectors& vectors);

}  // namespace clotscan::active
