// Stopping: two questions, answered apart. Have the predictions settled, and is much still missed?
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string_view>

#include "active_learning/stopping/estimates.h"
#include "active_learning/stopping/stability.h"

namespace clotscan::active {

enum class Stability : std::uint8_t { too_few_labels, one_class, changing, settled };

enum class Misses : std::uint8_t {
  unmeasured,  // No validation sample, or no negative class.
  uncertain,   // The interval spans the limit: label more of the validation sample.
  too_many,
  few,
};

struct Advice {
  Stability stability = Stability::too_few_labels;
  Misses misses = Misses::unmeasured;

  [[nodiscard]] bool stop() const {
    return stability == Stability::settled && misses == Misses::few;
  }
};

// The first two arguments are a Round's.
Advice advise(std::span<const std::size_t> class_counts, const std::optional<Change>& change,
              const Estimates& estimates);

// The enumerator's name.
std::string_view name(Stability stability);
std::string_view name(Misses misses);

}  // namespace clotscan::active
