#include "models/learners/checks.h"

#include <algorithm>
#include <array>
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

void check_not_negative(double value, std::string_view name) {
  if (!(value >= 0 && std::isfinite(value))) {
    throw UsageError("{} is {}; give 0 or more", name, value);
  }
}

void check_share(double value, std::string_view name) {
  if (!(value > 0 && value <= 1)) {
    throw UsageError("{} is {}; give a number above 0, up to 1", name, value);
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

// Those to train on, and those to validate on.
std::array<std::span<const std::size_t>, 2> parts_of(const auto& examples) {
  return {examples.rows, examples.validation};
}

void check_rows(const auto& examples, std::size_t answers, auto check_answer) {
  if (examples.rows.empty()) throw InputError("no example to learn from; give at least one");
  expect(answers == examples.matrix.rows(), "each row of the matrix needs an answer");
  for (const auto rows : parts_of(examples)) {
    expect(rows.empty() || std::ranges::max(rows) < answers, "a row is outside the matrix");
    check_values(
        examples.matrix, rows, [](float value) { return std::isinf(value); },
        "the value is infinite; correct it, or leave it missing");
    std::ranges::for_each(rows, check_answer);
  }
}

void check_no_gap(const auto& examples) {
  for (const auto rows : parts_of(examples)) {
    check_values(
        examples.matrix, rows, [](float value) { return std::isnan(value); },
        "the value is missing; impute it, or choose a learner that is made of trees");
  }
}

}  // namespace

void check(const Examples& examples) {
  check_rows(examples, examples.classes.size(), [&](std::size_t row) {
    expect(examples.classes[row] < examples.class_count, "a class is out of range");
  });
  expect(examples.class_weights.empty() || examples.class_weights.size() == examples.class_count,
         "each class needs a weight");
  for (const double weight : examples.class_weights) check_positive(weight, "a class's weight");
}

void check(const RegressionExamples& examples) {
  check_rows(examples, examples.targets.size(), [&](std::size_t row) {
    if (!std::isfinite(examples.targets[row])) {
      throw InputError("row {}: the target is not a number; leave the row out", row + 1);
    }
  });
}

void check_nothing_missing(const Examples& examples) { check_no_gap(examples); }
void check_nothing_missing(const RegressionExamples& examples) { check_no_gap(examples); }

void check_complete(Row row) {
  int faults = 0;  // Counted with no branch, so that the loop takes several values at a time.
  for (const float value : row.values) faults += std::isfinite(value) ? 0 : 1;
  if (faults > 0) {
    throw InputError("a value is missing or infinite, and this model needs a number; impute it");
  }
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

void check(const LogisticOptions& options) { check_positive(options.c, "C"); }

void check(const BoostingOptions& options) {
  check_positive(options.rounds, "the number of rounds");
  check_positive(options.max_depth, "the depth");
  check_positive(options.learning_rate, "the learning rate");
  check_not_negative(options.l1, "the L1 penalty");
  check_not_negative(options.l2, "the L2 penalty");
  check_share(options.row_share, "the share of rows");
  check_share(options.column_share, "the share of columns");
  check_positive(options.patience.value_or(1), "the patience");
}

void check(const NeighbourOptions& options) {
  check_positive(options.k, "the number of neighbours");
}

void check(const NetworkOptions& options) {
  check_positive(options.hidden.size(), "the number of hidden layers");
  for (const std::size_t width : options.hidden) check_positive(width, "a layer's width");
  check_positive(options.learning_rate, "the learning rate");
  check_not_negative(options.l1, "the L1 penalty");
  check_positive(options.batch_rows, "the number of rows in a batch");
  check_positive(options.epochs, "the number of epochs");
  check_positive(options.patience.value_or(1), "the patience");
}

void check(const KernelSvrOptions& options) {
  check(KernelSvmOptions{options.c, options.gamma});
  check_not_negative(options.epsilon, "epsilon");
}

}  // namespace clotscan::learners
