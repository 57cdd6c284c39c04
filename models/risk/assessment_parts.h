// What the text and the JSON of an assessment both show.
#pragma once

#include <cstddef>
#include <optional>
#include <span>
#include <vector>

#include "models/risk/assessment.h"

namespace clotscan::risk {

struct NamedScore {
  const char* key;
  const char* title;
  metrics::Score score;
};

// The first is the one that cross-validation goes by: the AUC, or R².
std::vector<NamedScore> scores_of(const RiskPerformance& performance);
std::vector<NamedScore> scores_of(const NumberPerformance& performance);
std::vector<NamedScore> scores_of(const Performance& performance);

// How far the two definitions agree.
std::vector<NamedScore> scores_of(const Definitions& definitions);

struct Spread {
  double mean;
  double deviation;  // The standard one, of a sample.
};

std::optional<Spread> spread_of(std::span<const double> folds);

// Places among the features, by falling mean absolute SHAP value.
std::vector<std::size_t> by_importance(const Analysis& analysis);

}  // namespace clotscan::risk
