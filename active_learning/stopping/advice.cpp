#include "active_learning/stopping/advice.h"

#include <algorithm>
#include <array>

namespace clotscan::active {
namespace {

constexpr double least_kappa = 0.99;
constexpr double most_missed = 0.1;  // As a share of the positives.

Stability judge_stability(std::span<const std::size_t> class_counts,
                          const std::optional<Change>& change) {
  if (std::ranges::count_if(class_counts, [](std::size_t count) { return count > 0; }) == 1) {
    return Stability::one_class;
  }
  if (!change) return Stability::too_few_labels;
  return change->kappa >= least_kappa ? Stability::settled : Stability::changing;
}

Misses judge_misses(const Estimates& estimates) {
  if (!estimates.missed || !estimates.positives) return Misses::unmeasured;
  const double limit = most_missed * estimates.positives->value;
  if (estimates.missed->high < limit) return Misses::few;
  return estimates.missed->low > limit ? Misses::too_many : Misses::uncertain;
}

}  // namespace

Advice advise(std::span<const std::size_t> class_counts, const std::optional<Change>& change,
              const Estimates& estimates) {
  return {.stability = judge_stability(class_counts, change), .misses = judge_misses(estimates)};
}

std::string_view name(Stability stability) {
  constexpr std::array names{"too_few_labels", "one_class", "changing", "settled"};
  return names[static_cast<std::size_t>(stability)];
}

std::string_view name(Misses misses) {
  constexpr std::array names{"unmeasured", "uncertain", "too_many", "few"};
  return names[static_cast<std::size_t>(misses)];
}

}  // namespace clotscan::active
