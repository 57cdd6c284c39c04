// The scores of a model that predicts a number.
#pragma once

#include <optional>

#include "models/metrics/estimate.h"
#include "models/metrics/predictions.h"

namespace clotscan::metrics {

// 1 - squared error / that of the mean. Unset if the true values are all equal.
std::optional<double> r_squared(const Predictions& predictions);

struct RegressionScores {
  Score r2;
  Score rmse;
  Score mae;
  Score calibration_slope;  // Of the least-squares line of true on predicted values.
  Score mean_residual;      // True less predicted: calibration in the large.
};

RegressionScores score_regression(const Predictions& predictions, const Resampling& resampling);

}  // namespace clotscan::metrics
