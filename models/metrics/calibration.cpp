#include "models/metrics/calibration.h"

#include <algorithm>
#include <cmath>

namespace clotscan::metrics {

void Calibration::add(double probability, bool right) {
  Bin& bin = bins_[std::min(static_cast<std::size_t>(probability * bin_count), bin_count - 1)];
  bin.right.add(right);
  bin.probability_sum += probability;
}

std::optional<double> Calibration::expected_error() const {
  double gap = 0;
  double total = 0;
  for (const Bin& bin : bins_) {
    gap += std::abs(bin.probability_sum - static_cast<double>(bin.right.hits));
    total += static_cast<double>(bin.right.trials);
  }
  if (total == 0) return std::nullopt;
  return gap / total;
}

}  // namespace clotscan::metrics
