// Whether predicted risks can be taken at their word, and whether acting on them does good.
#pragma once

#include <cstddef>
#include <optional>
#include <vector>

#include "models/metrics/estimate.h"
#include "models/metrics/predictions.h"

namespace clotscan::metrics {

// A probability within 1e-6 of 0 or 1 is moved to that distance.
double log_odds(double probability);
double logistic(double log_odds);

struct Line {
  double intercept = 0;
  double slope = 1;
};

// The logistic regression of the outcome on the predicted log-odds, which is 0 + 1x for a perfect
// model. Unset if no line fits best: the risks are all equal, or they separate the outcomes.
std::optional<Line> calibration_line(const Predictions& predictions);

struct ProbabilityScores {
  Score brier;
  Score calibration_slope;     // Under 1: the risks are too extreme.
  Score observed_to_expected;  // Over 1: the risks are too low.
};

ProbabilityScores score_probabilities(const Predictions& predictions, const Resampling& resampling);

struct RiskGroup {
  std::size_t rows = 0;
  double predicted = 0;  // The mean.
  Estimate observed;
};

// Groups of about equal size, by rising risk. Equal risks stay together.
std::vector<RiskGroup> calibration_curve(const Predictions& predictions, std::size_t groups = 10);

// For each row: true alarms, less false alarms weighted by the odds of the threshold.
struct NetBenefit {
  double threshold = 0;
  double model = 0;
  double treat_all = 0;
};

// At 99 even steps from above 0 to below `highest`.
std::vector<NetBenefit> decision_curve(const Predictions& predictions, double highest = 1);

}  // namespace clotscan::metrics
