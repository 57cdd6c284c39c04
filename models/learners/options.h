// Each learner's settings. The defaults are scikit-learn's and XGBoost's, unless a comment says
// not.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <variant>
#include <vector>

namespace clotscan::learners {

// The same seed trains the same model on any number of threads. XGBoost alone promises that only
// for the same number.
struct Run {
  std::uint64_t seed = 0;
  std::size_t threads = 1;
};

// Regression always splits by squared error.
enum class Criterion { gini, entropy };

struct TreeOptions {
  Criterion criterion = Criterion::gini;
  std::optional<std::size_t> max_depth;  // Unset: grow until leaves are pure.
  std::size_t min_leaf_rows = 1;
};

struct ForestOptions {
  std::size_t trees = 100;
  TreeOptions tree;
  // Tried at each split. Unset: the square root of their number, or all of them for regression.
  std::optional<std::size_t> columns_per_split;
};

// One class against the rest, with the squared hinge loss.
struct LinearSvmOptions {
  double c = 1;  // The cost of an error: lower is smoother.
  double tolerance = 0.01;
  std::size_t max_passes = 1000;
};

// Its model stores training rows.
struct KernelSvmOptions {
  double c = 1;
  std::optional<double> gamma;  // Of the RBF kernel. Unset: 1 / (columns x the values' variance).
};

// One class against the rest, with the hinge loss.
struct SgdOptions {
  double alpha = 1e-4;  // The penalty on weights: higher is smoother.
  std::size_t passes = 20;
};

// Minimises c x the sum of log losses + half the squared weights. With two classes, those are
// the weights of their one log-odds.
struct LogisticOptions {
  double c = 1;
  double tolerance = 1e-4;  // On the largest slope of the mean loss.
};

struct BoostingOptions {
  std::size_t rounds = 100;
  std::size_t max_depth = 6;
  double learning_rate = 0.3;
  double l2 = 1;
  double l1 = 0;
  double row_share = 1;     // Drawn for each tree: XGBoost's subsample.
  double column_share = 1;  // Likewise: colsample_bytree.
  // Stop after this many rounds with no lower loss on the validation rows, and keep the trees up to
  // the best round. Unset: every round is run, on every example.
  std::optional<std::size_t> patience;
};

enum class Distance { euclidean, manhattan };

// Each of the k nearest training rows has a vote. Its model stores them all.
struct NeighbourOptions {
  std::size_t k = 5;
  Distance distance = Distance::euclidean;
};

// Dense layers with ReLU, trained by Adam. The defaults are those of the blood-count study.
struct NetworkOptions {
  std::vector<std::size_t> hidden{384, 64};  // The width of each layer.
  double learning_rate = 0.0081;
  double l1 = 0.01;  // The penalty on the first layer's weights, beside the mean loss.
  std::size_t batch_rows = 107;
  std::size_t epochs = 100;
  // Stop after this many epochs with no higher AUC on the validation rows, and keep the best
  // epoch's weights. Unset: every epoch is run, on every example.
  std::optional<std::size_t> patience = 20;
};

// Linear regression. Columns that repeat each other share their weight.
struct LeastSquaresOptions {};

// Support vector regression with the RBF kernel. Its model stores training rows.
struct KernelSvrOptions {
  double c = 1;
  double epsilon = 0.1;         // Errors up to this cost nothing. In the target's units, as C is.
  std::optional<double> gamma;  // As in KernelSvmOptions.
};

// The choice of a learner, with its settings.
using LearnerOptions =
    std::variant<TreeOptions, ForestOptions, LinearSvmOptions, KernelSvmOptions, SgdOptions,
                 LogisticOptions, BoostingOptions, NeighbourOptions, NetworkOptions>;
using RegressorOptions = std::variant<TreeOptions, ForestOptions, BoostingOptions,
                                      LeastSquaresOptions, KernelSvrOptions>;

}  // namespace clotscan::learners
