#include "models/learners/examples.h"

#include <numeric>

namespace clotscan::learners {

std::vector<std::size_t> all_rows(const Matrix& matrix) {
  std::vector<std::size_t> rows(matrix.rows());
  std::iota(rows.begin(), rows.end(), 0);
  return rows;
}

std::vector<std::size_t> class_sizes(const Examples& examples) {
  std::vector<std::size_t> sizes(examples.class_count);
  for (const std::size_t row : examples.rows) ++sizes[examples.classes[row]];
  return sizes;
}

std::vector<ClassIndex> present_classes(const Examples& examples) {
  const auto sizes = class_sizes(examples);
  std::vector<ClassIndex> present;
  for (ClassIndex index = 0; index < sizes.size(); ++index) {
    if (sizes[index] > 0) present.push_back(index);
  }
  return present;
}

std::vector<double> balanced_weights(const Examples& examples) {
  const auto sizes = class_sizes(examples);
  const auto present = present_classes(examples);
  std::vector<double> weights(examples.class_count, 1);
  for (const ClassIndex index : present) {
    weights[index] = static_cast<double>(examples.rows.size()) /
                     static_cast<double>(present.size() * sizes[index]);
  }
  return weights;
}

double mean_target(const RegressionExamples& examples) {
  double sum = 0;
  for (const std::size_t row : examples.rows) sum += examples.targets[row];
  return sum / static_cast<double>(examples.rows.size());
}

}  // namespace clotscan::learners
