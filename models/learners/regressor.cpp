#include "models/learners/regressor.h"

#include <utility>
#include <variant>

#include "models/learners/blocks.h"
#include "models/learners/checks.h"
#include "models/learners/linear_regressor.h"
#include "models/learners/saved_model.h"
#include "models/learners/svm/kernel_svm.h"
#include "models/learners/trees/boosting.h"
#include "models/learners/trees/forest.h"
#include "models/learners/trees/tree_models.h"

namespace clotscan::learners {
namespace {

struct FitRegressor {
  using Model = std::unique_ptr<const Regressor>;

  Model operator()(const auto& tree_options) const {
    return std::make_unique<TreeRegressor>(fit_trees(examples, tree_options, run));
  }
  Model operator()(const LeastSquaresOptions& /*options*/) const {
    return std::make_unique<LinearRegressor>(fit_least_squares(examples));
  }
  Model operator()(const KernelSvrOptions& options) const {
    return std::make_unique<KernelRegressor>(fit_kernel_svr(examples, options, run));
  }

  const RegressionExamples& examples;
  Run run;
};

}  // namespace

std::vector<double> Regressor::predict(const Matrix& matrix, std::span<const std::size_t> rows,
                                       std::size_t threads) const {
  check_width(matrix, columns());
  return predict_in_blocks(rows, 1, threads, [&](auto block, auto outputs, Scratch& scratch) {
    for (std::size_t i = 0; i < block.size(); ++i) {
      outputs[i] = predict(matrix.row(block[i]), scratch);
    }
  });
}

std::unique_ptr<const Regressor> fit_regressor(const RegressionExamples& examples,
                                               const RegressorOptions& options, Run run) {
  return std::visit(FitRegressor{examples, run}, options);
}

std::unique_ptr<const Regressor> load_regressor(ArchiveReader& in) {
  ArchiveReader ahead = in;
  const ModelKind kind = read_kind(ahead);
  if (kind == ModelKind::linear_regressor) {
    return std::make_unique<LinearRegressor>(LinearRegressor::load(in));
  }
  if (kind == ModelKind::kernel_regressor) {
    return std::make_unique<KernelRegressor>(KernelRegressor::load(in));
  }
  Ensemble ensemble = Ensemble::load(in);
  in.require(ensemble.bases.size() == 1, "a model of another kind");
  return std::make_unique<TreeRegressor>(std::move(ensemble));
}

}  // namespace clotscan::learners
