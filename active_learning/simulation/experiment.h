// What a simulation is asked to do, and what it records as it goes.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <vector>

#include "active_learning/methods.h"

namespace clotscan::active {

struct Protocol {
  double test_share = 0.2;
  bool same_split = false;  // Otherwise each repeat divides the reports anew.
  std::size_t initial = 8;  // Random labels to start from, the same for every strategy.
  std::size_t batch = 1;
  std::optional<std::size_t> budget = 300;  // Labels in all. Unset: the share below.
  double budget_share = 0.5;                // Of the pool.
  std::size_t repeats = 5;
  std::uint64_t seed = 0;
};

inline constexpr Protocol study_protocol{.same_split = true, .budget = std::nullopt, .repeats = 50};

struct Experiment {
  std::vector<models::TrainingOptions> learners;  // Their seeds and threads are not used.
  std::vector<StrategyKind> strategies;
  Protocol protocol;
};

struct F1 {
  double micro = 0;  // Accuracy.
  double macro = 0;  // Over the classes that the test reports have.

  bool operator==(const F1&) const = default;
};

// One learner with one strategy in one repeat. It is all that is needed to go on.
struct RunRecord {
  std::vector<std::uint64_t> labelled;  // Places in the pool, in the order of their choice.
  std::vector<F1> scores;               // One for each step so far.
  bool finished = false;

  bool operator==(const RunRecord&) const = default;
};

}  // namespace clotscan::active
