#include "models/learners/linear_regressor.h"

#include <cmath>
#include <numeric>

#include "models/learners/checks.h"
#include "models/learners/rows.h"
#include "models/learners/saved_model.h"

namespace clotscan::learners {
namespace {

// The equations take memory by the square of this, and time by its cube.
constexpr std::size_t most_columns = 2000;

// products x weights = moments, over centred columns. Row i of `products` ends at the diagonal.
struct NormalEquations {
  std::vector<std::vector<double>> products;
  std::vector<double> moments;
};

NormalEquations equations_of(const RegressionExamples& examples, std::span<const double> means,
                             double target_mean) {
  const std::size_t width = means.size();
  NormalEquations equations{.moments = std::vector<double>(width)};
  for (std::size_t i = 0; i < width; ++i) equations.products.emplace_back(i + 1);
  std::vector<double> centred(width);
  Scratch scratch;
  for (const std::size_t row : examples.rows) {
    const DenseView values(examples.matrix.row(row), width, scratch);
    for (std::size_t i = 0; i < width; ++i) {
      centred[i] = values[i] - means[i];
      equations.moments[i] += centred[i] * (examples.targets[row] - target_mean);
      for (std::size_t j = 0; j <= i; ++j) equations.products[i][j] += centred[i] * centred[j];
    }
  }
  return equations;
}

// By Cholesky's factor, which takes the place of the products.
std::vector<double> solve(NormalEquations equations) {
  auto& [factor, weights] = equations;
  const std::size_t width = weights.size();
  const auto less_product = [](double value, const auto& a, const auto& b, std::size_t count) {
    return value - std::inner_product(a.data(), a.data() + count, b.data(), 0.0);
  };
  for (std::size_t i = 0; i < width; ++i) {
    std::vector<double>& row = factor[i];
    // A trace of a penalty gives repeated and constant columns one solution, the smallest.
    const double trace = row[i] > 0 ? 1e-10 * row[i] : 1;
    for (std::size_t j = 0; j < i; ++j) {
      row[j] = less_product(row[j], row, factor[j], j) / factor[j][j];
    }
    row[i] = std::sqrt(std::max(less_product(row[i], row, row, i), 0.0) + trace);
    weights[i] = less_product(weights[i], row, weights, i) / row[i];
  }
  for (std::size_t i = width; i-- > 0;) {
    weights[i] /= factor[i][i];
    for (std::size_t j = 0; j < i; ++j) weights[j] -= factor[i][j] * weights[i];
  }
  return std::move(weights);
}

}  // namespace

double LinearRegressor::predict(Row row, Scratch& /*scratch*/) const {
  check_complete(row);
  double sum = 0;
  for_each_value(row, [&](std::size_t column, double value) { sum += value * weights_[column]; });
  return intercept_ + sum;
}

void LinearRegressor::save(ArchiveWriter& out) const {
  out.choice(ModelKind::linear_regressor);
  out.numbers<double>(weights_);
  out.number<double>(intercept_);
}

LinearRegressor LinearRegressor::load(ArchiveReader& in) {
  require_kind(in, ModelKind::linear_regressor);
  LinearRegressor model{read_finite<double>(in), in.number<double>()};
  in.require(std::isfinite(model.intercept()), "unusable intercepts");
  return model;
}

LinearRegressor fit_least_squares(const RegressionExamples& examples) {
  check(examples);
  check_nothing_missing(examples);
  const std::size_t width = examples.matrix.columns();
  if (width > most_columns) {
    throw InputError("{} columns, and linear regression takes {}; leave some out", width,
                     most_columns);
  }
  std::vector<double> means(width);
  for (const std::size_t row : examples.rows) {
    for_each_value(examples.matrix.row(row),
                   [&](std::size_t column, float value) { means[column] += value; });
  }
  for (double& mean : means) mean /= static_cast<double>(examples.rows.size());
  const double target_mean = mean_target(examples);
  std::vector<double> weights = solve(equations_of(examples, means, target_mean));
  const double at_means = std::inner_product(means.begin(), means.end(), weights.begin(), 0.0);
  return {std::move(weights), target_mean - at_means};
}

}  // namespace clotscan::learners
