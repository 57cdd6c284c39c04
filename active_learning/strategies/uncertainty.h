// How unsure a distribution over classes is. In each, higher is less sure.
#pragma once

#include <span>

namespace clotscan::active {

using Uncertainty = double (*)(std::span<const double> probabilities);

// 1 minus the top probability.
double least_confidence(std::span<const double> probabilities);
// 1 minus the gap between the top two.
double narrow_margin(std::span<const double> probabilities);
// In nats.
double entropy(std::span<const double> probabilities);

}  // namespace clotscan::active
