#include "models/metrics/threshold.h"

#include <array>
#include <cmath>
#include <vector>

#include "models/metrics/bootstrap.h"

namespace clotscan::metrics {
namespace {

constexpr std::array every_score{&ThresholdScores::accuracy,
                                 &ThresholdScores::sensitivity,
                                 &ThresholdScores::specificity,
                                 &ThresholdScores::ppv,
                                 &ThresholdScores::npv,
                                 &ThresholdScores::f1,
                                 &ThresholdScores::positive_ratio,
                                 &ThresholdScores::negative_ratio,
                                 &ThresholdScores::odds_ratio};

// The normal approximation, which clinical papers print, where there are enough rows to trust it.
Score share(std::uint64_t hits, std::uint64_t misses) {
  constexpr std::uint64_t enough = 10;
  if (hits < enough || misses < enough) return wilson({hits, hits + misses});
  const auto n = static_cast<double>(hits + misses);
  const double p = static_cast<double>(hits) / n;
  const double spread = z_95 * std::sqrt(p * (1 - p) / n);
  return Estimate{p, p - spread, p + spread};
}

// F1 is 2j / (1 + j), where j is the share of hits among the rows that are flagged or should be.
Score f1(const Counts& counts) {
  const Score j = share(counts.tp, counts.fp + counts.fn);
  if (!j) return std::nullopt;
  const auto scale = [](double value) { return 2 * value / (1 + value); };
  return Estimate{scale(j->value), scale(j->low), scale(j->high)};
}

// Of the rows with the outcome, `a` gave some answer and `b` the other; `c` and `d` are the same
// for the rows without it.
struct Cells {
  double a;
  double b;
  double c;
  double d;
};

struct Ratio {
  double value;
  double log_variance;
};

Ratio likelihood_ratio(Cells n) {
  return {(n.a / (n.a + n.b)) / (n.c / (n.c + n.d)),
          (1 / n.a) - (1 / (n.a + n.b)) + (1 / n.c) - (1 / (n.c + n.d))};
}

Ratio odds_ratio(Cells n) {
  return {n.a * n.d / (n.b * n.c), (1 / n.a) + (1 / n.b) + (1 / n.c) + (1 / n.d)};
}

// Normal on the log scale. With an empty cell, the interval is that of half a row more in each.
Score ratio(Ratio (*of)(Cells), Cells n) {
  const double value = of(n).value;
  if (!std::isfinite(value)) return std::nullopt;
  if (n.a * n.b * n.c * n.d == 0) n = {n.a + 0.5, n.b + 0.5, n.c + 0.5, n.d + 0.5};
  const Ratio centre = of(n);
  const double factor = std::exp(z_95 * std::sqrt(centre.log_variance));
  return Estimate{value, std::min(value, centre.value / factor),
                  std::max(value, centre.value * factor)};
}

Counts count_drawn(const Predictions& predictions, double threshold, Draws draws) {
  std::array<std::uint64_t, 4> cells{};
  for (std::size_t row = 0; row < predictions.size(); ++row) {
    const bool flagged = predictions.predicted[row] >= threshold;
    cells[(flagged ? 2 : 0) + (predictions.truth[row] != 0 ? 1 : 0)] +=
        static_cast<std::uint64_t>(draws[row]);
  }
  return {.tn = cells[0], .fn = cells[1], .tp = cells[3], .fp = cells[2]};
}

}  // namespace

Counts count_at(const Predictions& predictions, double threshold) {
  return count_drawn(predictions, threshold, each_row_once(predictions));
}

ThresholdScores score(const Counts& counts) {
  const auto [tn, fn, tp, fp] = counts;
  const Cells flagged{static_cast<double>(tp), static_cast<double>(fn), static_cast<double>(fp),
                      static_cast<double>(tn)};
  return {.accuracy = share(tp + tn, fp + fn),
          .sensitivity = share(tp, fn),
          .specificity = share(tn, fp),
          .ppv = share(tp, fp),
          .npv = share(tn, fn),
          .f1 = f1(counts),
          .positive_ratio = ratio(likelihood_ratio, flagged),
          .negative_ratio = ratio(likelihood_ratio, {flagged.b, flagged.a, flagged.d, flagged.c}),
          .odds_ratio = ratio(odds_ratio, flagged)};
}

ThresholdScores score_at(const Predictions& predictions, double threshold,
                         const Resampling& resampling) {
  ThresholdScores scores = score(count_at(predictions, threshold));
  if (!has_repeated_patients(predictions)) return scores;
  const std::vector<Score> resampled = bootstrap(predictions, resampling, [&](Draws draws) {
    const ThresholdScores drawn = score(count_drawn(predictions, threshold, draws));
    std::vector<double> values;
    values.reserve(every_score.size());
    for (const auto member : every_score) {
      values.push_back(drawn.*member ? (drawn.*member)->value : NAN);
    }
    return values;
  });
  // A score of 0 or 1 is the same in every resample, so it keeps the interval that it has.
  for (std::size_t k = 0; k < every_score.size(); ++k) {
    const Score& found = resampled[k];
    if (found && found->low < found->high) scores.*every_score[k] = found;
  }
  return scores;
}

}  // namespace clotscan::metrics
