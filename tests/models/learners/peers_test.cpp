// The learners against scikit-learn 1.9 (whose SVC is libsvm) and XGBoost 3.4. Every expected
// number is the peer's, from the call in the comment above it, on the table below.
#include <gmock/gmock.h>

#include <algorithm>
#include <cmath>
#include <numeric>

#include "models/learners/logistic.h"
#include "models/learners/svm/linear_svm.h"
#include "tests/models/learners/tables.h"

namespace clotscan::learners {
namespace {

using Numbers = std::vector<double>;

auto near(const Numbers& expected, double tolerance = 1e-5) {
  return testing::Pointwise(testing::DoubleNear(tolerance), expected);
}

// The first 120 rows train, and the last 3 are new.
class Peers : public testing::Test {
 protected:
  static constexpr std::size_t trained = 120;

  Peers() {
    for (int i = 0; i < 123; ++i) {
      std::vector<float>& row = cells.emplace_back(4);
      for (int j = 0; j < 4; ++j) {
        const int scrambled = ((i * i * (j + 2)) + (i * ((7 * j) + 3)) + (11 * j)) % 127;
        row[j] = static_cast<float>(scrambled - 63) / 16;
      }
      const double noise = (((i * 37) % 11) - 5) / 4.0;
      const double target = row[0] - (row[1] / 2) + (row[2] * row[3] / 4) + noise;
      targets.push_back(target);
      three.push_back(target > 1.5 ? 2 : target > -1 ? 1 : 0);
      two.push_back(target > 0.5 ? 1 : 0);
    }
    table = dense(cells);
    std::iota(training.begin(), training.end(), 0);
  }

  void leave_gaps() {
    for (std::size_t i = 0; i < cells.size(); i += 5) cells[i][0] = missing;
    table = dense(cells);
  }

  void keep_positive_values() {
    for (auto& row : cells) {
      for (float& cell : row) cell = std::max(cell, 0.F);
    }
    table = sparse(cells);
  }

  [[nodiscard]] Examples examples(const std::vector<ClassIndex>& classes,
                                  const Numbers& class_weights) const {
    return {table, training, classes, std::ranges::max(classes) + 1, class_weights};
  }

  // The new rows' probabilities, and then the mean of those of the training rows' own classes.
  [[nodiscard]] Numbers classify(const LearnerOptions& options,
                                 const std::vector<ClassIndex>& classes,
                                 const Numbers& class_weights = {}) const {
    const auto model = fit_classifier(examples(classes, class_weights), options);
    const Probabilities made = model->predict(table, all_rows(table), 1);
    const auto fresh = std::span(made.values).subspan(trained * made.class_count);
    Numbers result(fresh.begin(), fresh.end());
    double& mean = result.emplace_back();
    for (const std::size_t i : training) mean += made.row(i)[classes[i]] / trained;
    return result;
  }

  // The new rows' answers, and then the mean absolute error on the training rows.
  [[nodiscard]] Numbers regress(const RegressorOptions& options) const {
    const Numbers made = answers(*fit_regressor({table, training, targets}, options), table);
    Numbers result(made.begin() + trained, made.end());
    double& mean = result.emplace_back();
    for (const std::size_t i : training) mean += std::abs(made[i] - targets[i]) / trained;
    return result;
  }

  Cells cells;
  Matrix table = Matrix::dense(0);
  std::vector<std::size_t> training = std::vector<std::size_t>(trained);
  Numbers targets;
  std::vector<ClassIndex> two;
  std::vector<ClassIndex> three;
  const Numbers weights{1, 3, 0.5};
};

// An SVM's logits are its margins times a scale, so only their direction is the peer's.
Numbers direction(Numbers numbers) {
  const double norm =
      std::sqrt(std::inner_product(numbers.begin(), numbers.end(), numbers.begin(), 0.0));
  for (double& number : numbers) number /= norm;
  return numbers;
}

Numbers direction(const LinearModel& model) {
  Numbers numbers;
  for (std::size_t column = 0; column < model.columns(); ++column) {
    numbers.insert(numbers.end(), model.weights(column).begin(), model.weights(column).end());
  }
  numbers.insert(numbers.end(), model.intercepts().begin(), model.intercepts().end());
  return direction(numbers);
}

// DecisionTreeClassifier(max_depth=3, min_samples_leaf=8)
TEST_F(Peers, ATreeIsScikitLearns) {
  const TreeOptions gini{.max_depth = 3, .min_leaf_rows = 8};
  EXPECT_THAT(classify(gini, three), near({0.478261, 0.391304, 0.130435, 0.478261, 0.391304,
                                           0.130435, 0.891892, 0.108108, 0, 0.66818}));
  EXPECT_THAT(classify(TreeOptions{Criterion::entropy, 3, 8}, three),
              near({0.6, 0.325, 0.075, 0.6, 0.325, 0.075, 0.6, 0.325, 0.075, 0.666607}));
  EXPECT_THAT(classify(gini, three, weights),
              near({0.954545, 0, 0.045455, 0.156627, 0.759036, 0.084337, 0.156627, 0.759036,
                    0.084337, 0.626587}));
  leave_gaps();
  EXPECT_THAT(classify(gini, three), near({0.0625, 0.125, 0.8125, 0.567568, 0.351351, 0.081081,
                                           0.567568, 0.351351, 0.081081, 0.626176}));
}

TEST_F(Peers, ATreeOnSparseRowsIsScikitLearns) {
  keep_positive_values();
  EXPECT_THAT(
      classify(TreeOptions{.max_depth = 3, .min_leaf_rows = 8}, three),
      near({0.666667, 0.25, 0.083333, 0.46875, 0.375, 0.15625, 0.46875, 0.375, 0.15625, 0.657961}));
}

// DecisionTreeRegressor(max_depth=4, min_samples_leaf=4)
TEST_F(Peers, ARegressionTreeIsScikitLearns) {
  const TreeOptions options{.max_depth = 4, .min_leaf_rows = 4};
  EXPECT_THAT(regress(options), near({-0.104736, 1.22956, -0.613237, 0.877865}));
  leave_gaps();
  EXPECT_THAT(regress(options), near({2.21191, -2.43119, -0.226972, 1.16914}));
}

// LogisticRegression(C=0.5, tol=1e-12).
TEST_F(Peers, LogisticRegressionIsScikitLearns) {
  const LogisticOptions options{.c = 0.5, .tolerance = 1e-8};
  EXPECT_THAT(classify(options, three), near({0.294981, 0.240824, 0.464195, 0.36564, 0.393978,
                                              0.240382, 0.389871, 0.492239, 0.11789, 0.649465}));
  EXPECT_THAT(classify(options, two),
              near({0.611072, 0.388928, 0.614757, 0.385243, 0.634794, 0.365206, 0.800928}));
  EXPECT_THAT(classify(options, three, weights),
              near({0.225375, 0.560021, 0.214604, 0.218173, 0.720861, 0.060966, 0.201856, 0.778805,
                    0.019339, 0.595543}));
}

// LinearSVC(C=0.5, tol=1e-10), with the classes' weights as sample_weight
TEST_F(Peers, ALinearSvmIsLiblinears) {
  const LinearSvmOptions options{.c = 0.5, .tolerance = 1e-6, .max_passes = 100'000};
  EXPECT_THAT(direction(fit_linear_svm(examples(three, {}), options, {})),
              near(direction({-0.436589, -0.01132, 0.343794, 0.286725, -0.055256, -0.157137,
                              -0.052879, -0.057981, 0.095482, 0.08169, -0.029492, -0.032921,
                              -0.426288, -0.565329, -0.283271})));
  EXPECT_THAT(direction(fit_linear_svm(examples(three, weights), options, {})),
              near(direction({-0.395075, 0.067795, 0.322427, 0.267277, -0.123439, -0.113518,
                              -0.006347, -0.077206, 0.095983, 0.079895, -0.042001, -0.012036,
                              -0.641532, 0.030625, -0.758801})));
}

// LinearSVC(C=1 / (0.05 * 120), loss="hinge", tol=1e-8)
TEST_F(Peers, SgdApproachesTheExactMinimumOfTheHingeLoss) {
  EXPECT_THAT(direction(fit_sgd(examples(three, {}), {.alpha = 0.05, .passes = 2000}, {})),
              near(direction({-0.67689, 0, 0.613985, 0.448039, 0, -0.233844, 0.000612, 0, 0.164912,
                              0.0729, 0, -0.04345, -0.557282, -1, -0.583418}),
                   0.01));
}

// decision_function of SVC(C=2) and of SVC(gamma=0.1, class_weight={0: 1, 1: 3})
TEST_F(Peers, AKernelSvmsLogOddsAreLibsvmsMargins) {
  const auto log_odds = [](const Numbers& p) {
    return direction({std::log(p[1] / p[0]), std::log(p[3] / p[2]), std::log(p[5] / p[4])});
  };
  EXPECT_THAT(log_odds(classify(KernelSvmOptions{.c = 2}, two)),
              near(direction({0.835303, -0.66074, -0.456226}), 0.002));
  EXPECT_THAT(log_odds(classify(KernelSvmOptions{.gamma = 0.1}, two, {1, 3})),
              near(direction({1.15557, 0.135538, 0.81773}), 0.002));
}

// Past 6,000 examples libsvm computes the kernels itself. Copies of a row that lies outside the
// margin change no margin.
TEST(KernelSvm, ManyExamplesGiveTheMarginsThatFewDo) {
  const auto log_odds = [](std::size_t count) {
    Cells cells{{-1}, {1}, {0.5}, {-0.75}};
    std::vector<ClassIndex> classes{0, 1, 1, 0};
    cells.resize(count, {2});
    classes.resize(count, 1);
    const Matrix rows = dense(cells);
    const KernelSvmOptions options{.c = 100, .gamma = 0.05};
    const auto model = fit_classifier({rows, all_rows(rows), classes, 2}, options);
    const Numbers p = answers(*model, dense({{-0.5}, {0}, {0.25}}));
    return direction({std::log(p[1] / p[0]), std::log(p[3] / p[2]), std::log(p[5] / p[4])});
  };
  EXPECT_THAT(log_odds(6001), near(log_odds(10), 0.002));
}

// XGBClassifier and XGBRegressor(n_estimators=10, max_depth=3), with sample_weight
TEST_F(Peers, BoostedTreesPredictAsXgboostDoes) {
  const BoostingOptions options{.rounds = 10, .max_depth = 3};
  EXPECT_THAT(classify(options, three), near({0.180814, 0.233181, 0.586005, 0.500608, 0.372536,
                                              0.126856, 0.434107, 0.485687, 0.080206, 0.75425}));
  EXPECT_THAT(classify(options, two),
              near({0.525216, 0.474784, 0.782295, 0.217705, 0.759214, 0.240786, 0.856967}));
  EXPECT_THAT(classify(options, three, weights),
              near({0.12432, 0.300067, 0.575613, 0.407084, 0.554567, 0.038349, 0.234266, 0.727999,
                    0.037736, 0.734687}));
  EXPECT_THAT(regress(options), near({-0.572425, -1.12809, -0.959553, 0.728361}));
  leave_gaps();
  EXPECT_THAT(classify(options, three), near({0.227908, 0.095217, 0.676875, 0.306072, 0.41969,
                                              0.274238, 0.433301, 0.469364, 0.097336, 0.728885}));
}

TEST_F(Peers, BoostedTreesOnSparseRowsPredictAsXgboostDoes) {
  keep_positive_values();
  EXPECT_THAT(classify(BoostingOptions{.rounds = 10, .max_depth = 3}, three),
              near({0.182633, 0.148923, 0.668444, 0.702778, 0.12915, 0.168071, 0.408951, 0.414757,
                    0.176293, 0.700226}));
}

}  // namespace
}  // namespace clotscan::learners
