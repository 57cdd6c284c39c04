// Temperature scaling: the one factor on all logits that best predicts held-out labels.
#pragma once

#include <cstdint>
#include <span>

namespace clotscan::hybrid {

struct Temperature {
  double scale = 1;
  double loss = 0;  // The sum of log losses at that scale, plus its prior's.
};

// `logits` has one for each class, label after label. A prior keeps the scale near 1, and a few
// labels that are all right do not make every answer certain.
Temperature fit_temperature(std::span<const double> logits, std::span<const std::uint32_t> labels);

}  // namespace clotscan::hybrid
