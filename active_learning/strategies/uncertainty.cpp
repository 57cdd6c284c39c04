#include "active_learning/strategies/uncertainty.h"

#include <algorithm>
#include <cmath>

namespace clotscan::active {

double least_confidence(std::span<const double> probabilities) {
  return 1 - std::ranges::max(probabilities);
}

double narrow_margin(std::span<const double> probabilities) {
  double first = 0;
  double second = 0;
  for (const double p : probabilities) {
    second = std::max(second, std::min(first, p));
    first = std::max(first, p);
  }
  return 1 - (first - second);
}

double entropy(std::span<const double> probabilities) {
  double sum = 0;
  for (const double p : probabilities) {
    if (p > 0) sum -= p * std::log(p);
  }
  return sum;
}

}  // namespace clotscan::active
