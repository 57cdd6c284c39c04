#include "models/metrics/regression.h"

#include <cmath>
#include <vector>

#include "models/metrics/bootstrap.h"

namespace clotscan::metrics {
namespace {

// In the order of RegressionScores.
std::vector<double> statistics(const Predictions& predictions, Draws draws) {
  // A running mean of equal values is that value exactly, so their spread is exactly 0.
  double rows = 0;
  Point mean;
  for (std::size_t row = 0; row < predictions.size(); ++row) {
    if (draws[row] == 0) continue;
    rows += draws[row];
    const double share = draws[row] / rows;
    mean.x += share * (predictions.predicted[row] - mean.x);
    mean.y += share * (predictions.truth[row] - mean.y);
  }
  double squares = 0;
  double sizes = 0;
  double errors = 0;
  double xx = 0;
  double xy = 0;
  double yy = 0;
  for (std::size_t row = 0; row < predictions.size(); ++row) {
    const double error = predictions.truth[row] - predictions.predicted[row];
    const double x = predictions.predicted[row] - mean.x;
    const double y = predictions.truth[row] - mean.y;
    squares += draws[row] * error * error;
    sizes += draws[row] * std::abs(error);
    errors += draws[row] * error;
    xx += draws[row] * x * x;
    xy += draws[row] * x * y;
    yy += draws[row] * y * y;
  }
  return {1 - (squares / yy), std::sqrt(squares / rows), sizes / rows, xy / xx, errors / rows};
}

}  // namespace

std::optional<double> r_squared(const Predictions& predictions) {
  return if_defined(statistics(predictions, each_row_once(predictions)).front());
}

RegressionScores score_regression(const Predictions& predictions, const Resampling& resampling) {
  const std::vector<Score> scores = bootstrap(
      predictions, resampling, [&](Draws draws) { return statistics(predictions, draws); });
  return {scores[0], scores[1], scores[2], scores[3], scores[4]};
}

}  // namespace clotscan::metrics
