// Stochastic dual coordinate ascent. Each example keeps a belief, a distribution over the classes,
// and the weights are always the sum of variance x row x (label - belief). At the optimum each
// belief is the model's own prediction, so a step moves one belief toward it.
#include "models/hybrid/dual_ascent.h"

#include <algorithm>
#include <cmath>
#include <vector>

#include "corpora/prefetch.h"
#include "models/learners/classifier.h"

namespace clotscan::hybrid {
namespace {

constexpr int most_passes = 40;
constexpr std::size_t rows_ahead = 2;  // Fetched this long before their turn.

// How far along the way from `belief` to `predicted` the dual objective is sure to rise. Its
// curvature is the entropy's, which is bounded below at the ends, plus the penalty's.
double safe_step(std::span<const double> belief, std::span<const double> predicted,
                 double squared_norm) {
  double entropy = 0;
  double penalty = 0;
  for (std::size_t k = 0; k < belief.size(); ++k) {
    const double gap = predicted[k] - belief[k];
    if (gap == 0) continue;
    entropy += gap * gap / std::max(belief[k], predicted[k]);
    penalty += gap * gap * squared_norm;
  }
  return entropy / (entropy + penalty);
}

}  // namespace

void corrected_logits(const WeightTable& weights, Row row, std::span<const double> offsets,
                      std::span<double> logits) {
  weights.sum_rows(
      row.columns.size(), [&](std::size_t i) { return row.columns[i]; },
      [&](std::size_t i) { return row.values[i]; }, logits);
  for (std::size_t k = 0; k < logits.size(); ++k) logits[k] += offsets[k];
}

WeightTable fit_corrections(const learners::Examples& examples, std::span<const double> offsets,
                            std::span<const float> variances, Rng rng, double tolerance) {
  const Matrix& matrix = examples.matrix;
  const std::size_t classes = examples.class_count;
  WeightTable weights(matrix.columns(), classes);
  std::vector<double> beliefs(matrix.rows() * classes);
  std::vector<double> squared_norms(matrix.rows());
  std::vector<std::size_t> order(examples.rows.begin(), examples.rows.end());
  for (const std::size_t index : order) {
    beliefs[index * classes + examples.classes[index]] = 1;
    const auto [values, columns] = matrix.row(index);
    for (std::size_t i = 0; i < values.size(); ++i) {
      squared_norms[index] += values[i] * values[i] * variances[columns[i]];
    }
  }

  std::vector<double> predicted(classes);
  std::vector<double> step(classes);
  bool settled = false;
  for (int pass = 0; pass < most_passes && !settled; ++pass) {
    settled = true;
    for (std::size_t left = order.size(); left > 0; --left) {
      std::swap(order[left - 1], order[rng.below(left)]);
    }
    for (std::size_t left = order.size(); left > 0; --left) {
      if (left > rows_ahead) {
        const std::size_t soon = order[left - 1 - rows_ahead];
        prefetch(matrix.row(soon).values);
        prefetch(matrix.row(soon).columns);
        prefetch(offsets.subspan(soon * classes, classes));
        prefetch(std::span(beliefs).subspan(soon * classes, classes));
      }
      const std::size_t index = order[left - 1];
      const Row row = matrix.row(index);
      const std::span<double> belief(&beliefs[index * classes], classes);
      corrected_logits(weights, row, offsets.subspan(index * classes, classes), predicted);
      learners::softmax(predicted);
      const auto near = [&](double a, double b) { return std::abs(a - b) <= tolerance; };
      if (std::ranges::equal(belief, predicted, near)) continue;

      settled = false;
      const double weight = examples.weight(examples.classes[index]);
      const double share = safe_step(belief, predicted, weight * squared_norms[index]);
      for (std::size_t k = 0; k < classes; ++k) {
        const double change = share * (predicted[k] - belief[k]);
        belief[k] += change;
        step[k] = -weight * change;
      }
      weights.add_to_rows(
          row.columns, [&](std::size_t i) { return row.values[i] * variances[row.columns[i]]; },
          step);
    }
  }
  return weights;
}

}  // namespace clotscan::hybrid
