#include "models/learners/svm/kernel_svm.h"

#include <svm.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <memory>
#include <mutex>
#include <utility>
#include <vector>

#include "corpora/parallel.h"
#include "models/learners/checks.h"
#include "models/learners/rows.h"
#include "models/learners/svm/margins.h"

namespace clotscan::learners {
namespace {

double default_gamma(const Examples& examples) {
  double sum = 0;
  double squares = 0;
  for (const std::size_t row : examples.rows) {
    for (const double value : examples.matrix.row(row).values) sum += value;
    squares += squared_norm(examples.matrix.row(row));
  }
  const auto columns = static_cast<double>(examples.matrix.columns());
  const double cells = columns * static_cast<double>(examples.rows.size());
  const double variance = (squares / cells) - std::pow(sum / cells, 2);
  return variance > 0 ? 1 / (columns * variance) : 1;
}

// libsvm runs once for each class and fold, and would spend nearly all of that time on the same
// kernels. Up to this many examples they are computed once, in 16 bytes for each pair.
constexpr std::size_t most_tabulated = 6000;

Matrix empty_like(const Matrix& matrix) {
  return matrix.is_sparse() ? Matrix::sparse(matrix.columns()) : Matrix::dense(matrix.columns());
}

RbfKernels kernels_with(const Examples& examples, double gamma) {
  Matrix centres = empty_like(examples.matrix);
  for (const std::size_t row : examples.rows) centres.append(examples.matrix.row(row));
  return {std::move(centres), gamma};
}

// A feature is the kernel with one of the examples. libsvm's own probabilities are not used: it
// draws their folds from rand(), which threads share.
class LibsvmSolver final : public MarginSolver {
 public:
  LibsvmSolver(const Examples& examples, double c, double gamma, std::size_t threads)
      : c_(c),
        kernels_(kernels_with(examples, gamma)),
        places_(examples.matrix.rows()),
        nodes_(examples.rows.size()) {
    static std::once_flag silenced;
    std::call_once(silenced, [] { svm_set_print_string_function([](const char*) {}); });
    for (std::size_t i = 0; i < features(); ++i) places_[examples.rows[i]] = i;
    std::vector<Scratch> scratch(std::max<std::size_t>(threads, 1));
    parallel_for(features(), threads, [&](std::size_t i, std::size_t worker) {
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

  [[nodiscard]] std::size_t features() const override { return nodes_.size(); }

  Hyperplane separate(const Examples& examples, ClassIndex positive, Precision /*precision*/,
                      Rng& /*rng*/) const override {
    std::vector<double> signs;
    std::vector<svm_node*> rows;
    // libsvm weighs sides and not rows, so the other classes get their mean weight.
    double rest_weight = 0;
    for (const std::size_t row : examples.rows) {
      signs.push_back(examples.classes[row] == positive ? 1 : -1);
      rows.push_back(const_cast<svm_node*>(nodes_[places_[row]].data()));
      if (signs.back() < 0) rest_weight += examples.weight(examples.classes[row]);
    }
    rest_weight /= static_cast<double>(std::ranges::count(signs, -1));

    std::array labels{1, -1};
    std::array weights{examples.weight(positive), rest_weight};
    const svm_problem problem{static_cast<int>(rows.size()), signs.data(), rows.data()};
    const svm_parameter settings{.svm_type = C_SVC,
                                 .kernel_type = is_tabulated() ? PRECOMPUTED : RBF,
                                 .gamma = kernels_.gamma(),
                                 .cache_size = 200,
                                 .eps = 1e-3,
                                 .C = c_,
                                 .nr_weight = 2,
                                 .weight_label = labels.data(),
                                 .weight = weights.data(),
                                 .shrinking = 1};
    const auto destroy = [](svm_model* model) { svm_free_and_destroy_model(&model); };
    const std::unique_ptr<svm_model, decltype(destroy)> model(svm_train(&problem, &settings));

    Hyperplane plane(features() + 1);
    const double sign = model->label[0];  // The class that a positive margin stands for.
    for (int i = 0; i < model->l; ++i) {
      plane[places_[examples.rows[model->sv_indices[i] - 1]]] += sign * model->sv_coef[0][i];
    }
    plane.back() = -sign * model->rho[0];
    return plane;
  }

  [[nodiscard]] double margin(const Hyperplane& plane, std::size_t row) const override {
    const std::size_t place = places_[row];
    double sum = plane.back();
    if (is_tabulated()) {
      for (std::size_t i = 0; i < features(); ++i) sum += plane[i] * nodes_[place][i + 1].value;
      return sum;
    }
    const Matrix& rows = kernels_.centres();
    Scratch scratch;
    const DenseView dense(rows.row(place), rows.columns(), scratch);
    const double norm = squared_norm(rows.row(place));
    for (std::size_t i = 0; i < features(); ++i) {
      if (plane[i] == 0) continue;
      const Row support = rows.row(i);
      sum += plane[i] * rbf(kernels_.gamma(), norm, squared_norm(support), dot(support, dense));
    }
    return sum;
  }

 private:
  [[nodiscard]] bool is_tabulated() const { return features() <= most_tabulated; }

  double c_;
  RbfKernels kernels_;
  std::vector<std::size_t> places_;           // Of each row of the matrix among the examples.
  std::vector<std::vector<svm_node>> nodes_;  // Each example's kernels, or else its values.
};

}  // namespace

KernelModel fit_kernel_svm(const Examples& examples, const KernelSvmOptions& options, Run run) {
  check(examples);
  check(options);
  check_nothing_missing(examples);
  const double gamma = options.gamma ? *options.gamma : default_gamma(examples);
  const LinearModel full =
      fit_margins(examples, LibsvmSolver(examples, options.c, gamma, run.threads), run);

  Matrix support = empty_like(examples.matrix);
  std::vector<float> weights;
  for (std::size_t i = 0; i < examples.rows.size(); ++i) {
    const std::span<const float> own = full.weights(i);
    if (std::ranges::all_of(own, [](float weight) { return weight == 0; })) continue;
    support.append(examples.matrix.row(examples.rows[i]));
    weights.insert(weights.end(), own.begin(), own.end());
  }
  return {RbfKernels(std::move(support), gamma),
          LinearModel(std::move(weights), {full.intercepts().begin(), full.intercepts().end()})};
}

}  // namespace clotscan::learners
