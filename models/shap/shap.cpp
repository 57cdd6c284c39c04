#include "models/shap/shap.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <stdexcept>

#include "models/learners/checks.h"
#include "models/learners/linear_model.h"
#include "models/learners/linear_regressor.h"
#include "models/learners/trees/tree_models.h"
#include "models/shap/sampled_shap.h"
#include "models/shap/tree_shap.h"

namespace clotscan::shap {
namespace {

void check_rows(Rows rows, std::size_t columns) {
  if (rows.matrix.is_sparse()) throw std::invalid_argument("SHAP needs dense rows");
  learners::check_width(rows.matrix, columns);
}

void check_background(Rows background, std::size_t columns, const Options& options) {
  check_rows(background, columns);
  if (background.rows.empty() || options.samples == 0) {
    throw std::invalid_argument("SHAP needs a row to compare with");
  }
}

Explanation explain_sum(std::span<const double> weights, double intercept, Rows rows,
                        Rows background) {
  const auto values_of = [](Row row) {
    learners::check_complete(row);
    return row.values;
  };
  std::vector<double> means(weights.size());
  for (const std::size_t row : background.rows) {
    std::ranges::transform(means, values_of(background.matrix.row(row)), means.begin(),
                           std::plus());
  }
  Explanation explanation{.base = intercept, .columns = weights.size()};
  for (std::size_t i = 0; i < weights.size(); ++i) {
    means[i] /= static_cast<double>(background.rows.size());
    explanation.base += weights[i] * means[i];
  }
  for (const std::size_t row : rows.rows) {
    const std::span<const float> values = values_of(rows.matrix.row(row));
    for (std::size_t i = 0; i < weights.size(); ++i) {
      explanation.values.push_back(weights[i] * (values[i] - means[i]));
    }
  }
  return explanation;
}

Explanation on_scale(Scale scale, Explanation explanation) {
  explanation.scale = scale;
  return explanation;
}

}  // namespace

std::vector<double> Explanation::importances() const {
  std::vector<double> means(columns);
  const double share = static_cast<double>(columns) / static_cast<double>(values.size());
  for (std::size_t i = 0; i < values.size(); ++i) means[i % columns] += share * std::abs(values[i]);
  return means;
}

std::vector<double> Explanation::ranges() const {
  std::vector<double> gaps(columns);
  for (std::size_t column = 0; column < columns && !values.empty(); ++column) {
    double lowest = values[column];
    double highest = lowest;
    for (std::size_t i = column; i < values.size(); i += columns) {
      lowest = std::min(lowest, values[i]);
      highest = std::max(highest, values[i]);
    }
    gaps[column] = highest - lowest;
  }
  return gaps;
}

Explanation explain(const learners::Classifier& model, Rows rows, Rows background,
                    const Options& options) {
  if (model.class_count() != 2) throw std::invalid_argument("SHAP needs a model of two classes");
  check_rows(rows, model.columns());
  if (const auto* trees = dynamic_cast<const learners::TreeClassifier*>(&model)) {
    const bool boosted = trees->ensemble().boosted;
    const std::array mix{boosted ? -1.0 : 0.0, 1.0};
    return on_scale(boosted ? Scale::log_odds : Scale::probability,
                    explain_trees(trees->ensemble(), mix, rows, options.threads));
  }
  check_background(background, model.columns(), options);
  if (const auto* linear = dynamic_cast<const learners::LinearModel*>(&model)) {
    std::vector<double> weights(model.columns());
    for (std::size_t i = 0; i < weights.size(); ++i) {
      weights[i] = double{linear->weights(i)[1]} - linear->weights(i)[0];
    }
    const double intercept = linear->intercepts()[1] - linear->intercepts()[0];
    return on_scale(Scale::log_odds, explain_sum(weights, intercept, rows, background));
  }
  const auto risks = [&](const Matrix& matrix) {
    const learners::Probabilities made = model.predict(matrix, learners::all_rows(matrix), 1);
    std::vector<double> second(matrix.rows());
    for (std::size_t i = 0; i < second.size(); ++i) second[i] = made.row(i)[1];
    return second;
  };
  return on_scale(Scale::probability, explain_by_sampling(risks, rows, background, options));
}

Explanation explain(const learners::Regressor& model, Rows rows, Rows background,
                    const Options& options) {
  check_rows(rows, model.columns());
  if (const auto* trees = dynamic_cast<const learners::TreeRegressor*>(&model)) {
    return explain_trees(trees->ensemble(), std::array{1.0}, rows, options.threads);
  }
  check_background(background, model.columns(), options);
  if (const auto* linear = dynamic_cast<const learners::LinearRegressor*>(&model)) {
    return explain_sum(linear->weights(), linear->intercept(), rows, background);
  }
  const auto numbers = [&](const Matrix& matrix) {
    return model.predict(matrix, learners::all_rows(matrix), 1);
  };
  return explain_by_sampling(numbers, rows, background, options);
}

}  // namespace clotscan::shap
