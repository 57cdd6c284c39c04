// Whether predictions given with probability p are right about p of the time.
#pragma once

#include <array>
#include <cstddef>
#include <optional>

#include "models/metrics/estimate.h"

namespace clotscan::metrics {

class Calibration {
 public:
  static constexpr std::size_t bin_count = 10;

  // Bin i holds the probabilities from i / bin_count up to (i + 1) / bin_count; the last holds 1.
  struct Bin {
    Proportion right;
    double probability_sum = 0;
  };

  // `probability` is that of the predicted class.
  void add(double probability, bool right);

  [[nodiscard]] const std::array<Bin, bin_count>& bins() const { return bins_; }
  // The gap between mean probability and accuracy, averaged over the bins by their size.
  // Unset with no predictions.
  [[nodiscard]] std::optional<double> expected_error() const;

 private:
  std::array<Bin, bin_count> bins_{};
};

}  // namespace clotscan::metrics
