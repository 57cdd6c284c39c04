#include "models/metrics/poisson.h"

#include <cmath>

namespace clotscan::metrics {
namespace {

// Neither an interval nor a usual quantile lies above this.
double far_above(double count) { return count + 10 * std::sqrt(count) + 20; }

// P(X <= count). The terms fall away from the mean, so the tail on that side is the quick one to
// sum.
double at_most(double count, double mean) {
  if (mean <= 0) return 1;
  int sign = 0;  // std::lgamma writes to a global.
  double term = std::exp(count * std::log(mean) - mean - lgamma_r(count + 1, &sign));
  const bool is_below = count < mean;
  double tail = is_below ? term : 0;
  for (std::int64_t steps = 0; term > tail * 1e-17; ++steps) {
    const auto away = static_cast<double>(steps);
    term *= is_below ? (count - away) / mean : mean / (count + away + 1);
    tail += term;
  }
  return is_below ? tail : 1 - tail;
}

// The mean at which P(X <= count) is `share`.
double mean_for(double count, double share) {
  double low = 0;
  double high = far_above(count);
  for (int step = 0; step < 50; ++step) {
    const double middle = (low + high) / 2;
    (at_most(count, middle) > share ? low : high) = middle;
  }
  return low;
}

}  // namespace

Estimate poisson_interval(std::uint64_t count) {
  const auto value = static_cast<double>(count);
  return {.value = value,
          .low = count == 0 ? 0 : mean_for(value - 1, 0.975),
          .high = mean_for(value, 0.025)};
}

std::uint64_t poisson_quantile(double mean, double share) {
  std::uint64_t low = 0;
  auto high = static_cast<std::uint64_t>(far_above(mean));
  while (low < high) {
    const std::uint64_t middle = (low + high) / 2;
    if (at_most(static_cast<double>(middle), mean) >= share) {
      high = middle;
    } else {
      low = middle + 1;
    }
  }
  return low;
}

}  // namespace clotscan::metrics
