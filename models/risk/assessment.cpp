#include "models/risk/assessment.h"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <span>

#include "models/metrics/kappa.h"
#include "models/risk/assessment_parts.h"

namespace clotscan::risk {
namespace {

using metrics::Point;

// Drops the points that lie within a pixel or so of the last one kept.
std::vector<Point> thinned(const std::vector<Point>& curve) {
  std::vector<Point> kept;
  for (const Point& point : curve) {
    if (kept.empty() || &point == &curve.back() ||
        std::abs(point.x - kept.back().x) + std::abs(point.y - kept.back().y) >= 0.004) {
      kept.push_back(point);
    }
  }
  return kept;
}

// With a rare outcome, all that matters happens at low thresholds.
double highest_threshold(const metrics::Counts& counts, std::size_t rows) {
  const double prevalence = static_cast<double>(counts.tp + counts.fn) / static_cast<double>(rows);
  return std::clamp(std::ceil(50 * prevalence) / 10, 0.1, 1.0);
}

}  // namespace

RiskPerformance assess_points(const metrics::Predictions& points, double threshold,
                              const metrics::Resampling& resampling) {
  return {.rows = points.size(),
          .threshold = threshold,
          .counts = count_at(points, threshold),
          .at_threshold = score_at(points, threshold, resampling),
          .ranking = score_ranking(points, resampling),
          .roc = thinned(roc_curve(points)),
          .precision_recall = thinned(precision_recall_curve(points))};
}

RiskPerformance assess_risks(const metrics::Predictions& risks, double threshold,
                             const metrics::Resampling& resampling) {
  RiskPerformance performance = assess_points(risks, threshold, resampling);
  performance.probabilities = score_probabilities(risks, resampling);
  // A group of a few rows shows only noise.
  performance.calibration =
      calibration_curve(risks, std::clamp<std::size_t>(risks.size() / 20, 3, 10));
  performance.decisions =
      decision_curve(risks, highest_threshold(performance.counts, risks.size()));
  return performance;
}

NumberPerformance assess_numbers(const metrics::Predictions& numbers,
                                 const metrics::Resampling& resampling) {
  NumberPerformance performance{numbers.size(), score_regression(numbers, resampling)};
  const std::size_t count = std::min<std::size_t>(numbers.size(), 1000);
  for (std::size_t i = 0; i < count; ++i) {
    const std::size_t row = i * numbers.size() / count;
    performance.points.push_back({numbers.predicted[row], numbers.truth[row]});
  }
  // The table's own order would tell whose each point is.
  std::ranges::sort(performance.points, {},
                    [](Point point) { return std::pair(point.x, point.y); });
  return performance;
}

std::vector<NamedScore> scores_of(const RiskPerformance& performance) {
  const metrics::ThresholdScores& at = performance.at_threshold;
  return {{"auc", "AUC", performance.ranking.auc},
          {"average_precision", "Average precision", performance.ranking.average_precision},
          {"accuracy", "Accuracy", at.accuracy},
          {"sensitivity", "Sensitivity", at.sensitivity},
          {"specificity", "Specificity", at.specificity},
          {"ppv", "PPV", at.ppv},
          {"npv", "NPV", at.npv},
          {"f1", "F1", at.f1},
          {"lr_positive", "LR+", at.positive_ratio},
          {"lr_negative", "LR-", at.negative_ratio},
          {"diagnostic_odds_ratio", "Diagnostic odds ratio", at.odds_ratio},
          {"brier", "Brier score", performance.probabilities.brier},
          {"calibration_slope", "Calibration slope", performance.probabilities.calibration_slope},
          {"observed_to_expected", "Observed / expected",
           performance.probabilities.observed_to_expected}};
}

std::vector<NamedScore> scores_of(const NumberPerformance& performance) {
  const metrics::RegressionScores& scores = performance.scores;
  return {{"r2", "R²", scores.r2},
          {"rmse", "RMSE", scores.rmse},
          {"mae", "MAE", scores.mae},
          {"calibration_slope", "Calibration slope", scores.calibration_slope},
          {"mean_residual", "Mean residual", scores.mean_residual}};
}

std::vector<NamedScore> scores_of(const Performance& performance) {
  return std::visit([](const auto& kind) { return scores_of(kind); }, performance);
}

std::vector<NamedScore> scores_of(const Definitions& definitions) {
  const auto& [both, imaging_only, codes_only, neither, uncoded, uncoded_with_clot] = definitions;
  metrics::ConfusionMatrix matrix({"no", "yes"});
  matrix.add(1, 1, both);
  matrix.add(1, 0, imaging_only);
  matrix.add(0, 1, codes_only);
  matrix.add(0, 0, neither);
  return {{"agreement", "Agreement", metrics::wilson({both + neither, matrix.total()})},
          {"kappa", "Cohen's kappa", metrics::cohens_kappa(matrix)},
          {"coded", "Imaged clots that are coded", metrics::wilson({both, both + imaging_only})},
          {"imaged", "Coded clots that are imaged", metrics::wilson({both, both + codes_only})}};
}

std::vector<std::size_t> by_importance(const Analysis& analysis) {
  std::vector<double> importances = analysis.effects.shap.importances();
  importances.resize(analysis.features.size());
  std::vector<std::size_t> order(importances.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::stable_sort(order, std::greater(), [&](std::size_t i) { return importances[i]; });
  return order;
}

}  // namespace clotscan::risk
