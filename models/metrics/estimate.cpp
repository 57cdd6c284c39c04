#include "models/metrics/estimate.h"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace clotscan::metrics {

std::optional<Spread> spread_of(std::span<const double> values) {
  if (values.empty()) return std::nullopt;
  const auto count = static_cast<double>(values.size());
  const double mean = std::reduce(values.begin(), values.end()) / count;
  double squares = 0;
  for (const double value : values) squares += (value - mean) * (value - mean);
  return Spread{mean, std::sqrt(squares / std::max(count - 1, 1.0))};
}

Score wilson(Proportion proportion) {
  if (proportion.trials == 0) return std::nullopt;
  constexpr double z = z_95;
  const auto n = static_cast<double>(proportion.trials);
  const double p = static_cast<double>(proportion.hits) / n;
  const double centre = p + z * z / (2 * n);
  const double spread = z * std::sqrt(p * (1 - p) / n + z * z / (4 * n * n));
  const double scale = 1 + z * z / n;
  return Estimate{.value = p,
                  .low = p == 0 ? 0 : (centre - spread) / scale,
                  .high = p == 1 ? 1 : (centre + spread) / scale};
}

Score percentile_interval(double value, std::vector<double> resampled) {
  if (resampled.empty()) return std::nullopt;
  std::ranges::sort(resampled);
  const std::size_t tail = resampled.size() / 40;
  // With very few examples, the value itself can fall outside the percentiles.
  return Estimate{.value = value,
                  .low = std::min(value, resampled[tail]),
                  .high = std::max(value, resampled[resampled.size() - 1 - tail])};
}

}  // namespace clotscan::metrics
