#include "models/learners/examples.h"

#include <algorithm>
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

std::vector<double> balanced_weights(std::span<const std::size_t> rows,
                                     std::span<const ClassIndex> classes, std::size_t class_count) {
  std::vector<double> weights(class_count);
  for (const std::size_t row : rows) ++weights[classes[row]];
  const auto present = static_cast<double>(class_count - std::ranges::count(weights, 0));
  for (double& weight : weights) {
    weight = weight > 0 ? static_cast<double>(rows.size()) / (present * weight) : 1;
  }
  return weights;
}

double mean_target(const RegressionExamples& examples) {
  double sum = 0;
  for (const std::size_t row : examples.rows) sum += examples.targets[row];
  return sum / static_cast<double>(examples.rows.size());
}

}  // namespace clotscan::learners
