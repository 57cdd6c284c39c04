// What a learner is fitted on: some rows of a matrix, and the answer for each. Nothing is copied.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "corpora/matrix.h"

namespace clotscan::learners {

using ClassIndex = std::uint32_t;

// A class may have one example or none, and one class may have them all.
struct Examples {
  const Matrix& matrix;
  std::span<const std::size_t> rows;    // At least one. No other row or class is read.
  std::span<const ClassIndex> classes;  // One for each row of the matrix.
  std::size_t class_count;
  std::span<const double> class_weights;  // One for each class, above 0. Empty: all 1.
  // Other rows, which tell a learner with `patience` when to stop. Empty: it sets a fifth of `rows`
  // aside, which suits only rows that are independent: one for each patient, and none synthetic.
  std::span<const std::size_t> validation;
  // One for each row of the matrix: an SVM holds out a group's rows together. Empty: none is
  // linked.
  std::span<const std::uint32_t> groups;

  [[nodiscard]] double weight(ClassIndex index) const {
    return class_weights.empty() ? 1 : class_weights[index];
  }
};

struct RegressionExamples {
  const Matrix& matrix;
  std::span<const std::size_t> rows;
  std::span<const double> targets;          // One for each row of the matrix.
  std::span<const std::size_t> validation;  // As in Examples.
};

// 0, 1, ... for every row of the matrix.
std::vector<std::size_t> all_rows(const Matrix& matrix);

// The number of examples of each class.
std::vector<std::size_t> class_sizes(const Examples& examples);

// The classes that have an example, ascending.
std::vector<ClassIndex> present_classes(const Examples& examples);

// Weights that give every class with an example the same total. The arguments are as in Examples.
std::vector<double> balanced_weights(std::span<const std::size_t> rows,
                                     std::span<const ClassIndex> classes, std::size_t class_count);

double mean_target(const RegressionExamples& examples);

}  // namespace clotscan::learners
