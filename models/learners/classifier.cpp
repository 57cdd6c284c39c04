#include "models/learners/classifier.h"

#include <algorithm>
#include <cmath>
#include <variant>

#include "models/learners/blocks.h"
#include "models/learners/checks.h"
#include "models/learners/logistic.h"
#include "models/learners/neighbours/neighbour_model.h"
#include "models/learners/network/network_training.h"
#include "models/learners/saved_model.h"
#include "models/learners/svm/kernel_svm.h"
#include "models/learners/svm/linear_svm.h"
#include "models/learners/trees/boosting.h"
#include "models/learners/trees/forest.h"
#include "models/learners/trees/tree_models.h"

namespace clotscan::learners {
namespace {

struct FitClassifier {
  using Model = std::unique_ptr<const Classifier>;

  Model operator()(const auto& tree_options) const {
    return std::make_unique<TreeClassifier>(fit_trees(examples, tree_options, run));
  }
  Model operator()(const LinearSvmOptions& options) const {
    return std::make_unique<LinearModel>(fit_linear_svm(examples, options, run));
  }
  Model operator()(const SgdOptions& options) const {
    return std::make_unique<LinearModel>(fit_sgd(examples, options, run));
  }
  Model operator()(const KernelSvmOptions& options) const {
    return std::make_unique<KernelModel>(fit_kernel_svm(examples, options, run));
  }
  Model operator()(const LogisticOptions& options) const {
    return std::make_unique<LinearModel>(fit_logistic(examples, options));
  }
  Model operator()(const NeighbourOptions& options) const {
    return std::make_unique<NeighbourModel>(NeighbourModel::fit(examples, options));
  }
  Model operator()(const NetworkOptions& options) const {
    return std::make_unique<NetworkModel>(fit_network(examples, options, run));
  }

  const Examples& examples;
  Run run;
};

}  // namespace

Probabilities Classifier::predict(const Matrix& matrix, std::span<const std::size_t> rows,
                                  std::size_t threads) const {
  check_width(matrix, columns());
  const auto predict = [&](auto block, auto probabilities, Scratch& scratch) {
    predict_block(matrix, block, probabilities, scratch);
  };
  return {class_count(), predict_in_blocks(rows, class_count(), threads, predict)};
}

void Classifier::predict_block(const Matrix& matrix, std::span<const std::size_t> rows,
                               std::span<double> probabilities, Scratch& scratch) const {
  const std::size_t width = class_count();
  for (std::size_t i = 0; i < rows.size(); ++i) {
    predict(matrix.row(rows[i]), probabilities.subspan(i * width, width), scratch);
  }
}

std::unique_ptr<const Classifier> fit_classifier(const Examples& examples,
                                                 const LearnerOptions& options, Run run) {
  return std::visit(FitClassifier{examples, run}, options);
}

std::unique_ptr<const Classifier> load_classifier(ArchiveReader& in) {
  ArchiveReader ahead = in;
  const ModelKind kind = read_kind(ahead);
  if (kind == ModelKind::linear) return std::make_unique<LinearModel>(LinearModel::load(in));
  if (kind == ModelKind::kernel) return std::make_unique<KernelModel>(KernelModel::load(in));
  if (kind == ModelKind::network) return std::make_unique<NetworkModel>(NetworkModel::load(in));
  if (kind == ModelKind::neighbours) {
    return std::make_unique<NeighbourModel>(NeighbourModel::load(in));
  }
  return std::make_unique<TreeClassifier>(Ensemble::load(in));
}

ClassIndex most_probable(std::span<const double> probabilities) {
  return std::ranges::max_element(probabilities) - probabilities.begin();
}

void softmax(std::span<double> scores) {
  const double highest = std::ranges::max(scores);
  double sum = 0;
  for (double& score : scores) {
    score = score == highest ? 1 : std::exp(score - highest);
    sum += score;
  }
  for (double& score : scores) score /= sum;
}

}  // namespace clotscan::learners
