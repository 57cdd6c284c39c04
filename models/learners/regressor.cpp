#include "models/learners/regressor.h"

#include <utility>
#include <variant>

#include "models/learners/blocks.h"
#include "models/learners/checks.h"
#include "models/learners/trees/boosting.h"
#include "models/learners/trees/forest.h"
#include "models/learners/trees/tree_models.h"

namespace clotscan::learners {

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
  const auto fit = [&](const auto& chosen) { return fit_trees(examples, chosen, run); };
  return std::make_unique<TreeRegressor>(std::visit(fit, options));
}

std::unique_ptr<const Regressor> load_regressor(ArchiveReader& in) {
  Ensemble ensemble = Ensemble::load(in);
  in.require(ensemble.bases.size() == 1, "a model of another kind");
  return std::make_unique<TreeRegressor>(std::move(ensemble));
}

}  // namespace clotscan::learners
