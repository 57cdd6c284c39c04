// What the text and the JSON of an assessment both show.
#pragma once

#include <cstddef>
#include <vector>

#include "models/risk/assessment.h"

namespace clotscan::risk {

using metrics::NamedScore;

// The first is the one that cross-validation goes by: the AUC, or R².
std::vector<NamedScore> scores_of(const RiskPerformance& performance);
std::vector<NamedScore> scores_of(const NumberPerformance& performance);
std::vector<NamedScore> scores_of(const Performance& performance);

// How far the two definitions agree.
std::vector<NamedScore> scores_of(const Definitions& definitions);

// Places among the features, by falling mean absolute SHAP value.
std::vector<std::size_t> by_importance(const Analysis& analysis);

}  // namespace clotscan::risk
