#include "models/metrics/kappa.h"

#include <algorithm>

namespace clotscan::metrics {

Score cohens_kappa(const ConfusionMatrix& matrix) {
  const std::uint64_t pairs = matrix.total() - matrix.predicted_count(std::nullopt);
  Proportion agreements{.trials = pairs};
  double chance = 0;
  for (std::size_t i = 0; i < matrix.classes().size(); ++i) {
    agreements.hits += matrix.count(i, i);
    chance += static_cast<double>(matrix.true_count(i) - matrix.count(i, std::nullopt)) *
              static_cast<double>(matrix.predicted_count(i));
  }
  const double all = static_cast<double>(pairs) * static_cast<double>(pairs);
  if (chance == all) return std::nullopt;
  chance /= all;
  const auto scale = [&](double share) { return std::max((share - chance) / (1 - chance), -1.0); };
  const Estimate observed = *wilson(agreements);
  return Estimate{scale(observed.value), scale(observed.low), scale(observed.high)};
}

}  // namespace clotscan::metrics
