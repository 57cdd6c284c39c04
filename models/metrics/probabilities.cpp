#include "models/metrics/probabilities.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>
#include <numeric>
#include <span>

#include "models/metrics/bootstrap.h"
#include "models/metrics/threshold.h"

namespace clotscan::metrics {
namespace {

struct Range {
  double low = std::numeric_limits<double>::infinity();
  double high = -std::numeric_limits<double>::infinity();
};

// Fits the calibration line to any resample of the rows.
class LineFitter {
 public:
  explicit LineFitter(const Predictions& predictions) : truth_(predictions.truth) {
    x_.reserve(predictions.size());
    for (const double risk : predictions.predicted) x_.push_back(log_odds(risk));
  }

  // Newton's method. A step that would move some row's log-odds by m is shortened by
  // log(1 + m) / m, with which the likelihood always rises.
  [[nodiscard]] std::optional<Line> fit(Draws draws, Line line, double tolerance) const {
    const auto [without, with] = ranges(draws);
    if (without.high <= with.low || with.high <= without.low) return std::nullopt;
    const Range all{std::min(without.low, with.low), std::max(without.high, with.high)};
    constexpr int most_steps = 1000;
    for (int i = 0; i < most_steps; ++i) {
      const Line step = newton_step(draws, line);
      const double move = std::max(std::abs(step.intercept + (step.slope * all.low)),
                                   std::abs(step.intercept + (step.slope * all.high)));
      if (!std::isfinite(move)) break;
      const double length = move < tolerance ? 1 : std::log1p(move) / move;
      line = {line.intercept + (length * step.intercept), line.slope + (length * step.slope)};
      if (move < tolerance) return line;
    }
    return std::nullopt;
  }

 private:
  // For each outcome.
  [[nodiscard]] std::array<Range, 2> ranges(Draws draws) const {
    std::array<Range, 2> found;
    for (std::size_t row = 0; row < x_.size(); ++row) {
      if (draws[row] == 0) continue;
      Range& range = found[truth_[row] != 0 ? 1 : 0];
      range = {std::min(range.low, x_[row]), std::max(range.high, x_[row])};
    }
    return found;
  }

  [[nodiscard]] Line newton_step(Draws draws, Line line) const {
    double errors = 0;
    double errors_x = 0;
    double weights = 0;
    double weights_x = 0;
    double weights_xx = 0;
    for (std::size_t row = 0; row < x_.size(); ++row) {
      if (draws[row] == 0) continue;
      const double x = x_[row];
      const double risk = logistic(line.intercept + (line.slope * x));
      const double error = draws[row] * (truth_[row] - risk);
      const double weight = draws[row] * risk * (1 - risk);
      errors += error;
      errors_x += error * x;
      weights += weight;
      weights_x += weight * x;
      weights_xx += weight * x * x;
    }
    const double determinant = (weights * weights_xx) - (weights_x * weights_x);
    return {((weights_xx * errors) - (weights_x * errors_x)) / determinant,
            ((weights * errors_x) - (weights_x * errors)) / determinant};
  }

  std::span<const double> truth_;
  std::vector<double> x_;
};

}  // namespace

double log_odds(double probability) {
  constexpr double margin = 1e-6;
  const double inside = std::clamp(probability, margin, 1 - margin);
  return std::log(inside / (1 - inside));
}

double logistic(double log_odds) { return 1 / (1 + std::exp(-log_odds)); }

std::optional<Line> calibration_line(const Predictions& predictions) {
  return LineFitter(predictions).fit(each_row_once(predictions), {0, 0}, 1e-6);
}

ProbabilityScores score_probabilities(const Predictions& predictions,
                                      const Resampling& resampling) {
  const LineFitter fitter(predictions);
  const std::optional<Line> whole = calibration_line(predictions);
  const std::vector<Score> scores = bootstrap(predictions, resampling, [&](Draws draws) {
    double rows = 0;
    double squares = 0;
    double observed = 0;
    double expected = 0;
    for (std::size_t row = 0; row < predictions.size(); ++row) {
      const double error = predictions.truth[row] - predictions.predicted[row];
      rows += draws[row];
      squares += draws[row] * error * error;
      observed += draws[row] * predictions.truth[row];
      expected += draws[row] * predictions.predicted[row];
    }
    // The error left is about the square of the last step, which an interval can bear.
    const std::optional<Line> line = whole ? fitter.fit(draws, *whole, 0.03) : std::nullopt;
    return std::vector{squares / rows, line ? line->slope : NAN, observed / expected};
  });
  return {.brier = scores[0], .calibration_slope = scores[1], .observed_to_expected = scores[2]};
}

std::vector<RiskGroup> calibration_curve(const Predictions& predictions, std::size_t groups) {
  const auto risk = [&](std::size_t row) { return predictions.predicted[row]; };
  std::vector<std::size_t> rows(predictions.size());
  std::iota(rows.begin(), rows.end(), 0);
  std::ranges::sort(rows, {}, risk);

  std::vector<RiskGroup> curve;
  std::size_t next = 0;
  for (std::size_t group = 1; group <= groups; ++group) {
    const std::size_t end = group * rows.size() / groups;
    if (next >= end) continue;
    Proportion events;
    double risks = 0;
    for (; next < rows.size() && risk(rows[next]) <= risk(rows[end - 1]); ++next) {
      events.add(predictions.truth[rows[next]] != 0);
      risks += risk(rows[next]);
    }
    curve.push_back({events.trials, risks / static_cast<double>(events.trials), *wilson(events)});
  }
  return curve;
}

std::vector<NetBenefit> decision_curve(const Predictions& predictions, double highest) {
  constexpr int steps = 100;
  const auto rows = static_cast<double>(predictions.size());
  std::vector<NetBenefit> curve;
  for (int step = 1; step < steps && rows > 0; ++step) {
    const double threshold = highest * step / steps;
    const auto benefit = [&](std::uint64_t right, std::uint64_t wrong) {
      const double odds = threshold / (1 - threshold);
      return (static_cast<double>(right) - (odds * static_cast<double>(wrong))) / rows;
    };
    const auto [tn, fn, tp, fp] = count_at(predictions, threshold);
    curve.push_back({threshold, benefit(tp, fp), benefit(tp + fn, fp + tn)});
  }
  return curve;
}

}  // namespace clotscan::metrics
