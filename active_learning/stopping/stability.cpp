#include "active_learning/stopping/stability.h"

#include <algorithm>
#include <string>
#include <vector>

#include "models/metrics/kappa.h"

namespace clotscan::active {

Change compare(std::span<const Predicted> before, std::span<const Predicted> after) {
  ClassIndex highest = 0;
  for (std::size_t i = 0; i < before.size(); ++i) {
    highest = std::max({highest, before[i].value_or(0), after[i].value_or(0)});
  }
  metrics::ConfusionMatrix pairs(std::vector<std::string>(std::size_t{highest} + 1));
  Change change;
  for (std::size_t i = 0; i < before.size(); ++i) {
    if (!before[i] || !after[i]) continue;
    pairs.add(*before[i], *after[i]);
    ++change.compared;
    if (before[i] != after[i]) ++change.changed;
  }
  change.kappa = metrics::cohens_kappa(pairs).value_or(metrics::Estimate()).value;
  return change;
}

}  // namespace clotscan::active
