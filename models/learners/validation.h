// The rows that tell a learner when to stop.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <vector>

#include "models/learners/examples.h"

namespace clotscan::learners {

// Every class that has an example keeps one for training, and `validation` has no other class. It
// is empty if there is no patience, or too few rows to spare any.
struct Division {
  std::vector<std::size_t> training;
  std::vector<std::size_t> validation;
};

Division divide(const Examples& examples, std::optional<std::size_t> patience, std::uint64_t seed);
Division divide(const RegressionExamples& examples, std::optional<std::size_t> patience,
                std::uint64_t seed);

}  // namespace clotscan::learners
