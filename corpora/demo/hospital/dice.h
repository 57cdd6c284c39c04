// The draws that the invented hospital is made of.
#pragma once

#include <cmath>
#include <cstddef>
#include <numbers>
#include <numeric>
#include <span>

#include "corpora/rng.h"

namespace clotscan::demo {

class Dice : public Rng {
 public:
  using Rng::Rng;

  double between(double low, double high) { return low + (high - low) * uniform(); }

  bool chance(double probability) { return uniform() < probability; }

  double normal(double mean, double deviation) {
    const double radius = std::sqrt(-2 * std::log(1 - uniform()));
    return mean + deviation * radius * std::cos(between(0, 2 * std::numbers::pi));
  }

  // Positive, with a long tail. `spread` is the deviation of its logarithm.
  double skewed(double median, double spread) { return median * std::exp(normal(0, spread)); }

  // An index, in proportion to its weight. Some weight must be above 0.
  std::size_t weighted(std::span<const double> weights) {
    double ticket = between(0, std::accumulate(weights.begin(), weights.end(), 0.0));
    std::size_t chosen = 0;
    for (std::size_t i = 0; i < weights.size() && ticket >= 0; ++i) {
      if (weights[i] > 0) chosen = i;
      ticket -= weights[i];
    }
    return chosen;
  }

  auto one_of(const auto& items) { return items[below(std::size(items))]; }
};

}  // namespace clotscan::demo
