// How well a score ranks the rows with an outcome above the others. Any scale will do.
#pragma once

#include <optional>
#include <vector>

#include "models/metrics/estimate.h"
#include "models/metrics/predictions.h"

namespace clotscan::metrics {

// The area under the ROC curve; a tie counts as half. Unset unless both outcomes occur.
std::optional<double> auc(const Predictions& predictions);

struct RankingScores {
  Score auc;
  Score average_precision;  // Precision summed over the steps of recall, with no interpolation.
};

RankingScores score_ranking(const Predictions& predictions, const Resampling& resampling);

// Both have a point for each distinct score, from the highest down, and none unless both outcomes
// occur.
std::vector<Point> roc_curve(const Predictions& predictions);  // From (0, 0); y is sensitivity.
std::vector<Point> precision_recall_curve(const Predictions& predictions);  // y is precision.

// Each is the highest of the scores that qualify, and needs both outcomes to occur.
double youden_threshold(const Predictions& predictions);  // The most sensitivity + specificity.
double threshold_at_sensitivity(const Predictions& predictions, double least_sensitivity);
// The lowest score that qualifies. If none does, the highest.
double threshold_at_specificity(const Predictions& predictions, double least_specificity);

}  // namespace clotscan::metrics
