#include "active_learning/stopping/advice.h"

#include <algorithm>
#include <array>

namespace clotscan::active {
namespace {

Stability judge_stability(std::span<const std::size_t> class_counts,
                          const std::optional<Change>& change, double least_kappa) {
  if (std::ranges::count_if(class_counts, [](std::size_t count) { return count > 0; }) == 1) {
    return Stability::one_class;
  }
  if (!change) return Stability::too_few_labels;
  return change->kappa >= least_kappa ? Stability::settled : Stability::changing;
}

Misses judge_misses(const Estimates& estimates, double most_missed) {
  if (!estimates.missed || !estimates.positives) return Misses::unmeasured;
  const double limit = most_missed * estimates.positives->value;
  if (estimates.missed->high < limit) return Misses::few;
  return estimates.missed->low > limit ? Misses::too_many : Misses::uncertain;
}

}  // namespace

Advice advise(std::span<const std::size_t> class_counts, const std::optional<Change>& change,
              const Estimates& estimates, const StoppingRule& rule) {
  return {.stability = judge_stability(class_counts, change, rule.least_kappa),
          .misses = judge_misses(estimates, rule.most_missed)};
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
