// How much one model's predictions differ from another's.
#pragma once

#include <cstddef>
#include <span>

#include "active_learning/learner.h"

namespace clotscan::active {

// The loop compares its model with one that lacks this many of the latest labels.
inline constexpr std::size_t look_back = 50;

struct Change {
  std::size_t compared = 0;  // Reports that both models gave a class.
  std::size_t changed = 0;
  // Cohen's kappa. It is 0 if both gave every report one class, which shows nothing.
  double kappa = 0;
};

// Both are for the same reports.
Change compare(std::span<const Predicted> before, std::span<const Predicted> after);

}  // namespace clotscan::active
