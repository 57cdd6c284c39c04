#include "models/learners/svm/kernel_svm.h"

#include <algorithm>
#include <array>
#include <utility>
#include <vector>

#include "models/learners/checks.h"
#include "models/learners/rows.h"
#include "models/learners/svm/libsvm.h"
#include "models/learners/svm/margins.h"

namespace clotscan::learners {
namespace {

// A feature is the kernel with one of the examples. libsvm's own probabilities are not used: it
// draws their folds from rand(), which threads share.
class LibsvmSolver final : public MarginSolver {
 public:
  LibsvmSolver(const Examples& examples, const LibsvmRows& rows, double c)
      : c_(c), rows_(rows), places_(examples.matrix.rows()) {
    for (std::size_t i = 0; i < rows.size(); ++i) places_[examples.rows[i]] = i;
  }

  [[nodiscard]] std::size_t features() const override { return rows_.size(); }

  Hyperplane separate(const Examples& examples, ClassIndex positive, Precision /*precision*/,
                      Rng& /*rng*/) const override {
    std::vector<double> signs;
    std::vector<std::size_t> places;
    // libsvm weighs sides and not rows, so the other classes get their mean weight.
    double rest_weight = 0;
    for (const std::size_t row : examples.rows) {
      signs.push_back(examples.classes[row] == positive ? 1 : -1);
      places.push_back(places_[row]);
      if (signs.back() < 0) rest_weight += examples.weight(examples.classes[row]);
    }
    rest_weight /= static_cast<double>(std::ranges::count(signs, -1));

    std::array labels{1, -1};
    std::array weights{examples.weight(positive), rest_weight};
    return rows_.solve(places, std::move(signs),
                       {.svm_type = C_SVC,
                        .C = c_,
                        .nr_weight = 2,
                        .weight_label = labels.data(),
                        .weight = weights.data()});
  }

  [[nodiscard]] double margin(const Hyperplane& plane, std::size_t row) const override {
    return rows_.margin(plane, places_[row]);
  }

 private:
  double c_;
  const LibsvmRows& rows_;
  std::vector<std::size_t> places_;  // Of each row of the matrix among the examples.
};

RbfKernels only(const RbfKernels& kernels, std::span<const std::size_t> support) {
  return {copy_rows(kernels.centres(), support), kernels.gamma()};
}

// Keeps the support vectors alone.
KernelModel without_idle_rows(const LibsvmRows& rows, const LinearModel& full) {
  std::vector<std::size_t> support;
  std::vector<float> weights;
  for (std::size_t i = 0; i < rows.size(); ++i) {
    const std::span<const float> own = full.weights(i);
    if (std::ranges::all_of(own, [](float weight) { return weight == 0; })) continue;
    support.push_back(i);
    weights.insert(weights.end(), own.begin(), own.end());
  }
  return {only(rows.kernels(), support),
          LinearModel(std::move(weights), {full.intercepts().begin(), full.intercepts().end()})};
}

}  // namespace

KernelModel fit_kernel_svm(const Examples& examples, const KernelSvmOptions& options, Run run) {
  check(examples);
  check(options);
  check_nothing_missing(examples);
  const LibsvmRows rows(examples.matrix, examples.rows, options.gamma, run.threads);
  return without_idle_rows(rows,
                           fit_margins(examples, LibsvmSolver(examples, rows, options.c), run));
}

KernelModel fit_uncalibrated_kernel_svm(const Examples& examples, const KernelSvmOptions& options) {
  check(options);
  check_nothing_missing(examples);
  const LibsvmRows rows(examples.matrix, examples.rows, options.gamma, 1);
  std::vector<double> signs;
  for (const std::size_t row : examples.rows) signs.push_back(examples.classes[row] == 1 ? 1 : -1);
  const Hyperplane plane = rows.solve(all_rows(rows.kernels().centres()), std::move(signs),
                                      {.svm_type = C_SVC, .C = options.c});
  std::vector<float> weights(2 * rows.size());
  for (std::size_t i = 0; i < rows.size(); ++i) weights[(2 * i) + 1] = static_cast<float>(plane[i]);
  return without_idle_rows(rows, LinearModel(std::move(weights), {0, plane.back()}));
}

// libsvm gets only the distance from the mean, as it keeps some of its sums in floats.
KernelRegressor fit_kernel_svr(const RegressionExamples& examples, const KernelSvrOptions& options,
                               Run run) {
  check(examples);
  check(options);
  check_nothing_missing(examples);
  const LibsvmRows rows(examples.matrix, examples.rows, options.gamma, run.threads);
  const double mean = mean_target(examples);
  std::vector<double> targets;
  for (const std::size_t row : examples.rows) targets.push_back(examples.targets[row] - mean);
  const Hyperplane plane =
      rows.solve(all_rows(rows.kernels().centres()), std::move(targets),
                 {.svm_type = EPSILON_SVR, .C = options.c, .p = options.epsilon});

  std::vector<std::size_t> support;
  std::vector<double> weights;
  for (std::size_t i = 0; i < rows.size(); ++i) {
    if (plane[i] == 0) continue;
    support.push_back(i);
    weights.push_back(plane[i]);
  }
  return {only(rows.kernels(), support), {std::move(weights), mean + plane.back()}};
}

}  // namespace clotscan::learners
