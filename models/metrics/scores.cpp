#include "models/metrics/scores.h"

#include <cstdint>
#include <optional>
#include <utility>

namespace clotscan::metrics {
namespace {

constexpr int resamples = 2000;

std::optional<double> f1(const ConfusionMatrix& matrix, std::size_t index) {
  const std::uint64_t both = matrix.true_count(index) + matrix.predicted_count(index);
  if (both == 0) return std::nullopt;
  return 2 * static_cast<double>(matrix.count(index, index)) / static_cast<double>(both);
}

std::optional<double> mean_f1(const ConfusionMatrix& matrix, bool weighted) {
  double sum = 0;
  double weights = 0;
  for (std::size_t index = 0; index < matrix.classes().size(); ++index) {
    const std::uint64_t examples = matrix.true_count(index);
    if (examples == 0) continue;
    const double weight = weighted ? static_cast<double>(examples) : 1;
    sum += weight * *f1(matrix, index);
    weights += weight;
  }
  return weights == 0 ? std::nullopt : std::optional(sum / weights);
}

Proportion right_answers(const ConfusionMatrix& matrix) {
  Proportion right{.trials = matrix.total()};
  for (std::size_t index = 0; index < matrix.classes().size(); ++index) {
    right.hits += matrix.count(index, index);
  }
  return right;
}

}  // namespace

double accuracy(const ConfusionMatrix& matrix) {
  const Proportion right = right_answers(matrix);
  return static_cast<double>(right.hits) / static_cast<double>(right.trials);
}

double macro_f1(const ConfusionMatrix& matrix) { return mean_f1(matrix, false).value(); }

Scores score(const ConfusionMatrix& matrix, Rng& rng) {
  std::vector<ConfusionMatrix> samples;
  samples.reserve(resamples);
  for (int i = 0; i < resamples; ++i) samples.push_back(matrix.resample(rng));
  const auto bootstrap = [&](auto statistic, auto argument) -> Score {
    const std::optional<double> value = statistic(matrix, argument);
    if (!value) return std::nullopt;
    std::vector<double> values;
    for (const ConfusionMatrix& sample : samples) {
      if (const auto resampled = statistic(sample, argument)) values.push_back(*resampled);
    }
    return percentile_interval(*value, std::move(values));
  };

  Scores scores{.macro_f1 = bootstrap(mean_f1, false), .weighted_f1 = bootstrap(mean_f1, true)};
  for (std::size_t index = 0; index < matrix.classes().size(); ++index) {
    const std::uint64_t right = matrix.count(index, index);
    scores.classes.push_back({.precision = wilson({right, matrix.predicted_count(index)}),
                              .recall = wilson({right, matrix.true_count(index)}),
                              .f1 = bootstrap(f1, index)});
  }
  scores.accuracy = wilson(right_answers(matrix));
  return scores;
}

DetectionScores score_detection(const ConfusionMatrix& matrix, std::size_t negative) {
  const auto alarms = [&](const ConfusionMatrix& part) {
    return part.total() - part.predicted_count(negative) - part.predicted_count(std::nullopt);
  };
  const ConfusionMatrix positives = matrix.without(negative);
  return {.sensitivity = wilson({alarms(positives), positives.total()}),
          .specificity = wilson({matrix.count(negative, negative), matrix.true_count(negative)}),
          .ppv = wilson({alarms(positives), alarms(matrix)})};
}

}  // namespace clotscan::metrics
