// A protocol applied to labelled reports: each repeat's pool and test set, and the steps to take.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "active_learning/pool.h"
#include "active_learning/simulation/experiment.h"

namespace clotscan::active {

struct Division {
  std::vector<PoolIndex> offered;  // Readable, and ascending.
  std::vector<Labelled> test;
};

struct Plan {
  // Every report has a label, and they must outlive the plan. Throws InputError, without a place,
  // if they are too few for the protocol.
  Plan(std::span<const Report> all, const nlp::Reader& reader, Experiment asked,
       std::size_t threads);

  [[nodiscard]] std::size_t division_of(std::size_t repeat) const {
    return experiment.protocol.same_split ? 0 : repeat;
  }
  [[nodiscard]] std::size_t run_count() const { return run_at(experiment.protocol.repeats, 0, 0); }
  [[nodiscard]] std::size_t run_at(std::size_t repeat, std::size_t learner,
                                   std::size_t strategy) const {
    return (repeat * experiment.learners.size() + learner) * experiment.strategies.size() +
           strategy;
  }

  Experiment experiment;
  std::span<const Report> reports;
  std::vector<std::string> classes;
  std::vector<ClassIndex> truths;
  Pool pool;
  std::vector<Division> divisions;
  // The number of labels at each step. It ends at the budget, or with the smallest pool.
  std::vector<std::size_t> steps;
};

}  // namespace clotscan::active
