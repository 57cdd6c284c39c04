// Each part gets Wilson's interval, and their distances from the estimate add in squares (Zou and
// Donner's MOVER). The usual sum of sample variances takes a part with no hit as certain to have
// none, and that is the common case with missed positives.
#include "active_learning/stopping/stratified_total.h"

#include <algorithm>
#include <array>
#include <cmath>

namespace clotscan::active {
namespace {

// With one to three hits Wilson's lower limit is too high, and Poisson's one-sided limit takes its
// place. So too for the upper limit with as few misses.
metrics::Score share_in(metrics::Proportion sample) {
  constexpr std::array poisson_limits{0.0, 0.0513, 0.3554, 0.8177};
  metrics::Score share = metrics::wilson(sample);
  if (!share) return share;
  const auto trials = static_cast<double>(sample.trials);
  if (sample.hits < poisson_limits.size()) {
    share->low = std::min(share->low, poisson_limits[sample.hits] / trials);
  }
  if (const std::uint64_t misses = sample.trials - sample.hits; misses < poisson_limits.size()) {
    share->high = std::max(share->high, 1 - poisson_limits[misses] / trials);
  }
  return share;
}

}  // namespace

metrics::Estimate stratified_total(std::span<const SampledPart> parts) {
  double total = 0;
  double squares_below = 0;
  double squares_above = 0;
  double sampled = 0;
  double unsampled = 0;
  for (const auto& [members, sample] : parts) {
    const auto size = static_cast<double>(members);
    const metrics::Score share = share_in(sample);
    (share ? sampled : unsampled) += size;
    if (!share) continue;
    // Only the members outside the sample are unknown.
    const double scale = size * static_cast<double>(members - sample.trials);
    total += size * share->value;
    squares_below += scale * std::pow(share->value - share->low, 2);
    squares_above += scale * std::pow(share->high - share->value, 2);
  }
  return {.value = sampled > 0 ? total + unsampled * total / sampled : 0,
          .low = std::max(total - std::sqrt(squares_below), 0.0),
          .high = std::min(total + std::sqrt(squares_above), sampled) + unsampled};
}

}  // namespace clotscan::active
