#include "models/learners/checks.h"

#include <algorithm>
#include <cmath>
#include <stdexcept>
#include <string_view>

#include "corpora/error.h"
#include "models/learners/rows.h"

namespace clotscan::learners {
namespace {

// For the caller's mistakes, which no file or option can cause.
void expect(bool holds, const char* rule) {
  if (!holds) throw std::invalid_argument(rule);
}

template <typename Number>
void check_positive(Number value, std::string_view name) {
  if (!(value > 0 && std::isfinite(value))) {
    throw UsageError("{} is {}; give a number above 0", name, value);
  }
}

template <typename IsBad>
void check_values(const Matrix& matrix, std::span<const std::size_t> rows, IsBad is_bad,
                  std::string_view fault) {
  for (const std::size_t row : rows) {
    for_each_value(matrix.row(row), [&](std::size_t column, float value) {
      if (is_bad(value)) throw InputError("row {}, column {}: {}", row + 1, column + 1, fault);
    });
  }
}

void check_rows(const Matrix& matrix, std::span<const std::size_t> rows, std::size_t answers) {
  if (rows.empty()) throw InputError("no example to learn from; give at least one");
  expect(answers == matrix.rows(), "each row of the matrix needs an answer");
  expect(std::ranges::max(rows) < matrix.rows(), "a row is outside the matrix");
  check_values(
      matrix, rows, [](float value) { return std::isinf(value); },
      "the value is infinite; correct it, or leave it missing");
}

}  // namespace

void check(const Examples& examples) {
  check_rows(examples.matrix, examples.rows, examples.classes.size());
  for (const std::size_t row : examples.rows) {
    expect(examples.classes[row] < examples.class_count, "a class is out of range");
  }
  expect(examples.class_weights.empty() || examples.class_weights.size() == examples.class_count,
         "each class needs a weight");
  for (const double weight : examples.class_weights) check_positive(weight, "a class's weight");
}

void check(const RegressionExamples& examples) {
  check_rows(examples.matrix, examples.rows, examples.targets.size());
  for (const std::size_t row : examples.rows) {
    if (!std::isfinite(examples.targets[row])) {
      throw InputError("row {}: the target is not a number; leave the row out", row + 1);
    }
  }
}

void check_nothing_missing(const Examples& examples) {
  check_values(
      examples.matrix, examples.rows, [](float value) { return std::isnan(value); },
      "the value is missing; impute it, or choose a learner that is made of trees");
}

void check_width(const Matrix& matrix, std::size_t columns) {
  expect(matrix.columns() == columns, "the rows are not as wide as the model's");
}

void check(const TreeOptions& options) {
  check_positive(options.max_depth.value_or(1), "the depth");
  check_positive(options.min_leaf_rows, "the least number of rows in a leaf");
}

void check(const ForestOptions& options) {
  check(options.tree);
  check_positive(options.trees, "the number of trees");
  check_positive(options.columns_per_split.value_or(1), "the number of columns for a split");
}

void check(const LinearSvmOptions& options) {
  check_positive(options.c, "C");
  check_positive(options.max_passes, "the number of passes");
}

void check(const KernelSvmOptions& options) {
  check_positive(options.c, "C");
  check_positive(options.gamma.value_or(1), "gamma");
}

void check(const SgdOptions& options) {
  check_positive(options.alpha, "alpha");
  check_positive(options.passes, "the number of passes");
}

void check(const LogisticOptions& options) {
  check_positive(options.c, "C");
  check_positive(options.max_steps, "the number of steps");
}

void check(const BoostingOptions& options) {
  check_positive(options.rounds, "the number of rounds");
  check_positive(options.max_depth, "the depth");
  check_positive(options.learning_rate, "the learning rate");
}

}  // namespace clotscan::learners
