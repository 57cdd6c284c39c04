#include "models/metrics/ranking.h"

#include <algorithm>
#include <cstdint>
#include <stdexcept>

#include "models/metrics/bootstrap.h"

namespace clotscan::metrics {
namespace {

// The rows that a threshold flags.
struct Flagged {
  double threshold = 0;
  double positives = 0;
  double negatives = 0;

  [[nodiscard]] double precision() const { return positives / (positives + negatives); }
};

// The rows from the highest score down, sorted once for every resample.
class Ranking {
 public:
  explicit Ranking(const Predictions& predictions) {
    rows_.reserve(predictions.size());
    for (std::uint32_t row = 0; row < predictions.size(); ++row) {
      rows_.push_back({predictions.predicted[row], row, predictions.truth[row] != 0 ? 1.F : 0.F});
    }
    std::ranges::sort(rows_, std::greater(), &Ranked::score);
  }

  // Calls `visit(flagged)` at each distinct score.
  void descend(Draws draws, auto visit) const {
    Flagged flagged;
    for (std::size_t i = 0; i < rows_.size(); ++i) {
      const auto [score, row, positive] = rows_[i];
      flagged.positives += draws[row] * positive;
      flagged.negatives += draws[row] * (1 - positive);
      flagged.threshold = score;
      if (i + 1 == rows_.size() || rows_[i + 1].score != score) visit(flagged);
    }
  }

  // The AUC and the average precision.
  [[nodiscard]] std::vector<double> areas(Draws draws) const {
    double roc = 0;
    double precision = 0;
    Flagged last;
    descend(draws, [&](const Flagged& now) {
      roc += (now.negatives - last.negatives) * (now.positives + last.positives) / 2;
      precision += (now.positives - last.positives) * now.positives /
                   std::max(now.positives + now.negatives, 1.0);
      last = now;
    });
    return {roc / (last.positives * last.negatives), precision / last.positives};
  }

 private:
  struct Ranked {
    double score;
    std::uint32_t row;
    float positive;
  };
  std::vector<Ranked> rows_;
};

// The last flags every row. Empty unless both outcomes occur.
std::vector<Flagged> every_threshold(const Predictions& predictions) {
  std::vector<Flagged> steps;
  Ranking(predictions).descend(each_row_once(predictions), [&](const Flagged& flagged) {
    steps.push_back(flagged);
  });
  if (steps.empty() || steps.back().positives == 0 || steps.back().negatives == 0) return {};
  return steps;
}

std::vector<Flagged> thresholds_to_choose_from(const Predictions& predictions) {
  std::vector<Flagged> steps = every_threshold(predictions);
  if (steps.empty()) throw std::invalid_argument("a threshold needs rows of both outcomes");
  return steps;
}

}  // namespace

std::optional<double> auc(const Predictions& predictions) {
  return if_defined(Ranking(predictions).areas(each_row_once(predictions)).front());
}

RankingScores score_ranking(const Predictions& predictions, const Resampling& resampling) {
  const Ranking ranking(predictions);
  const std::vector<Score> scores =
      bootstrap(predictions, resampling, [&](Draws draws) { return ranking.areas(draws); });
  return {.auc = scores[0], .average_precision = scores[1]};
}

std::vector<Point> roc_curve(const Predictions& predictions) {
  const std::vector<Flagged> steps = every_threshold(predictions);
  std::vector<Point> curve(steps.empty() ? 0 : 1);
  for (const Flagged& step : steps) {
    curve.push_back(
        {step.negatives / steps.back().negatives, step.positives / steps.back().positives});
  }
  return curve;
}

std::vector<Point> precision_recall_curve(const Predictions& predictions) {
  const std::vector<Flagged> steps = every_threshold(predictions);
  std::vector<Point> curve;
  curve.reserve(steps.size());
  for (const Flagged& step : steps) {
    curve.push_back({step.positives / steps.back().positives, step.precision()});
  }
  return curve;
}

double youden_threshold(const Predictions& predictions) {
  const std::vector<Flagged> steps = thresholds_to_choose_from(predictions);
  // In whole numbers, so that rounding breaks no tie.
  const auto index = [&](const Flagged& step) {
    return (step.positives * steps.back().negatives) - (step.negatives * steps.back().positives);
  };
  return std::ranges::max_element(steps, {}, index)->threshold;
}

double threshold_at_sensitivity(const Predictions& predictions, double least_sensitivity) {
  const std::vector<Flagged> steps = thresholds_to_choose_from(predictions);
  const auto suffices = [&](const Flagged& step) {
    return step.positives / steps.back().positives >= std::min(least_sensitivity, 1.0);
  };
  return std::ranges::find_if(steps, suffices)->threshold;
}

double threshold_at_specificity(const Predictions& predictions, double least_specificity) {
  const std::vector<Flagged> steps = thresholds_to_choose_from(predictions);
  const double negatives = steps.back().negatives;
  const auto falls_short = [&](const Flagged& step) {
    return (negatives - step.negatives) / negatives < least_specificity;
  };
  return std::prev(std::find_if(std::next(steps.begin()), steps.end(), falls_short))->threshold;
}

}  // namespace clotscan::metrics
