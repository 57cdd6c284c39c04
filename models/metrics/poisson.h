// Exact statements about a count of rare events, which hold where the normal approximation fails.
#pragma once

#include <cstdint>

#include "models/metrics/estimate.h"

namespace clotscan::metrics {

// Garwood's 95% interval for the mean behind `count`.
Estimate poisson_interval(std::uint64_t count);

// The least count whose cumulative probability reaches `share`, which is above 0 and below 1.
std::uint64_t poisson_quantile(double mean, double share);

}  // namespace clotscan::metrics
