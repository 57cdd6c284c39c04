#include "models/learners/svm/libsvm.h"

#include <algorithm>
#include <cmath>
#include <memory>
#include <mutex>

#include "corpora/parallel.h"
#include "models/learners/rows.h"

namespace clotscan::learners {
namespace {

double default_gamma(const Matrix& matrix, std::span<const std::size_t> rows) {
  double sum = 0;
  double squares = 0;
  for (const std::size_t row : rows) {
    for (const double value : matrix.row(row).values) sum += value;
    squares += squared_norm(matrix.row(row));
  }
  const auto columns = static_cast<double>(matrix.columns());
  const double cells = columns * static_cast<double>(rows.size());
  const double variance = (squares / cells) - std::pow(sum / cells, 2);
  return variance > 0 ? 1 / (columns * variance) : 1;
}

}  // namespace

LibsvmRows::LibsvmRows(const Matrix& matrix, std::span<const std::size_t> rows,
                       std::optional<double> gamma, std::size_t threads)
    : kernels_(copy_rows(matrix, rows), gamma ? *gamma : default_gamma(matrix, rows)),
      nodes_(rows.size()) {
  static std::once_flag silenced;
  std::call_once(silenced, [] { svm_set_print_string_function([](const char*) {}); });
  std::vector<Scratch> scratch(std::max<std::size_t>(threads, 1));
  parallel_for(size(), threads, [&](std::size_t i, std::size_t worker) {
    Row row = kernels_.centres().row(i);
    if (is_tabulated()) row = kernels_.transform(row, scratch[worker]);
    std::vector<svm_node>& nodes = nodes_[i];
    nodes.reserve(row.values.size() + 2);
    if (is_tabulated()) nodes.push_back({0, static_cast<double>(i + 1)});  // Its serial number.
    for_each_value(row, [&](std::size_t column, double value) {
      nodes.push_back({static_cast<int>(column + 1), value});
    });
    nodes.push_back({-1, 0});
  });
}

// libsvm runs once for each class and fold, and would spend nearly all of that time on the same
// kernels. Up to this many rows they are computed once, in 16 bytes for each pair.
bool LibsvmRows::is_tabulated() const { return size() <= 6000; }

Hyperplane LibsvmRows::solve(std::span<const std::size_t> places, std::vector<double> targets,
                             svm_parameter task) const {
  std::vector<svm_node*> rows;
  for (const std::size_t place : places) {
    rows.push_back(const_cast<svm_node*>(nodes_[place].data()));
  }
  const svm_problem problem{static_cast<int>(rows.size()), targets.data(), rows.data()};
  task.kernel_type = is_tabulated() ? PRECOMPUTED : RBF;
  task.gamma = kernels_.gamma();
  task.cache_size = 200;
  task.eps = 1e-3;
  task.shrinking = 1;
  const auto destroy = [](svm_model* model) { svm_free_and_destroy_model(&model); };
  const std::unique_ptr<svm_model, decltype(destroy)> model(svm_train(&problem, &task));

  Hyperplane plane(size() + 1);
  // The class that a positive margin stands for.
  const double sign = task.svm_type == C_SVC ? model->label[0] : 1;
  for (int i = 0; i < model->l; ++i) {
    plane[places[model->sv_indices[i] - 1]] += sign * model->sv_coef[0][i];
  }
  plane.back() = -sign * model->rho[0];
  return plane;
}

double LibsvmRows::margin(const Hyperplane& plane, std::size_t place) const {
  double sum = plane.back();
  if (is_tabulated()) {
    for (std::size_t i = 0; i < size(); ++i) sum += plane[i] * nodes_[place][i + 1].value;
    return sum;
  }
  const Matrix& rows = kernels_.centres();
  Scratch scratch;
  const DenseView dense(rows.row(place), rows.columns(), scratch);
  const double norm = squared_norm(rows.row(place));
  for (std::size_t i = 0; i < size(); ++i) {
    if (plane[i] == 0) continue;
    const Row support = rows.row(i);
    sum += plane[i] * rbf(kernels_.gamma(), norm, squared_norm(support), dot(support, dense));
  }
  return sum;
}

}  // namespace clotscan::learners
