// Early stopping: which epoch's weights to keep, and when to give up on better ones.
#pragma once

#include <cstddef>
#include <span>

#include "models/neural/training/method.h"
#include "models/neural/training/watch.h"

namespace clotscan::models::neural {

struct Stopping {
  StopRule rule = StopRule::patient;
  std::size_t patience = 0;
  double guessing = 0;  // The accuracy of always giving the commonest class.

  [[nodiscard]] bool is_better(const Validation& one, const Validation& other) const;
  // `history` has the scores of every epoch so far.
  [[nodiscard]] bool should_stop(std::span<const Validation> history) const;
};

}  // namespace clotscan::models::neural
