#include "models/shap/shap.h"

#include <rapidcheck/gtest.h>

#include <bit>
#include <cmath>

#include "models/learners/trees/tree_models.h"
#include "models/metrics/probabilities.h"
#include "tests/models/learners/tables.h"
#include "tests/models/peers/answers.h"

namespace clotscan::shap {
namespace {

using namespace learners;
using test::agrees_with;
using Numbers = std::vector<double>;

Numbers flat(const Explanation& explanation) {
  Numbers numbers = explanation.values;
  numbers.insert(numbers.begin(), explanation.base);
  return numbers;
}

double output(const Explanation& explanation, std::size_t row) {
  return std::reduce(explanation.row(row).begin(), explanation.row(row).end(), explanation.base);
}

Tree scikit_learns_tree(const Numbers& table) {
  enum Field { left, right, column, threshold, missing_left, cover, risk, fields };
  Tree tree{.width = 2};
  for (Numbers queue{0}; tree.nodes.size() < queue.size();) {
    const double* own = &table[static_cast<std::size_t>(queue[tree.nodes.size()]) * fields];
    Node& node = tree.nodes.emplace_back(Node{.cover = static_cast<float>(own[cover])});
    if (own[left] < 0) {
      node.outcome = tree.values.size() / 2;
      tree.values.insert(tree.values.end(), {1 - own[risk], own[risk]});
      continue;
    }
    node.split = {static_cast<std::uint32_t>(own[column]), static_cast<float>(own[threshold]),
                  own[threshold] < 0, own[missing_left] == 0};
    node.left = queue.size();
    queue.insert(queue.end(), {own[left], own[right]});
  }
  return tree;
}

class Shap : public testing::Test, protected test::PeerTable {
 protected:
  Explanation of(const auto& model, const Matrix& matrix, const Options& options = {}) const {
    return explain(model, {matrix, last_rows}, {matrix, old_rows}, options);
  }
  [[nodiscard]] auto classifier(const Matrix& matrix, const LearnerOptions& options) const {
    return fit_classifier({matrix, old_rows, classes, 2}, options);
  }
  [[nodiscard]] auto regressor(const Matrix& matrix, const RegressorOptions& options) const {
    return fit_regressor({matrix, old_rows, targets}, options);
  }

  const std::vector<std::size_t> last_rows = rows_from(110, 120);
  const KernelSvrOptions svr{.c = 2, .epsilon = 0.3};
};

TEST_F(Shap, OfScikitLearnsForestIsThePackagesWithMissingValues) {
  Ensemble forest{.columns = 4, .bases = {0, 0}};
  for (const char* name : {"tree_0", "tree_1", "tree_2"}) {
    forest.trees.push_back(scikit_learns_tree(test::peer(name)));
  }
  EXPECT_THAT(flat(of(TreeClassifier(forest), gapped)), agrees_with("forest_shap"));
}

TEST_F(Shap, OfBoostedTreesIsThePackagesWithMissingValues) {
  const BoostingOptions options{.rounds = 10, .max_depth = 4};
  EXPECT_THAT(flat(of(*classifier(gapped, options), gapped)), agrees_with("boosted_classes_shap"));
  EXPECT_THAT(flat(of(*regressor(gapped, options), gapped)), agrees_with("boosted_numbers_shap"));
}

TEST_F(Shap, OfLinearModelsIsThePackages) {
  EXPECT_THAT(flat(of(*classifier(cells, LogisticOptions{.tolerance = 1e-9}), cells)),
              agrees_with("logistic_shap"));
  EXPECT_THAT(flat(of(*regressor(cells, LeastSquaresOptions()), cells)),
              agrees_with("least_squares_shap"));
}

// The values are about 0.3 in size.
TEST_F(Shap, ASampledEstimateNearsTheExactValues) {
  const Explanation sampled = of(*regressor(cells, svr), cells, {.samples = 900});
  EXPECT_FALSE(sampled.exact);
  EXPECT_THAT(flat(sampled), agrees_with("svr_shap", 0.02));
}

TEST_F(Shap, ValuesAndTheBaseSumToEveryLearnersPrediction) {
  for (const LearnerOptions& options : std::vector<LearnerOptions>{
           TreeOptions(), ForestOptions(), BoostingOptions(), LogisticOptions(), KernelSvmOptions(),
           NeighbourOptions(), NetworkOptions{.hidden = {8}, .epochs = 5}}) {
    const auto model = classifier(cells, options);
    const Explanation explanation = of(*model, cells);
    const Probabilities made = model->predict(cells, last_rows, 1);
    for (std::size_t i = 0; i < last_rows.size(); ++i) {
      const double sum = output(explanation, i);
      EXPECT_NEAR(explanation.scale == Scale::log_odds ? metrics::logistic(sum) : sum,
                  made.row(i)[1], 1e-9)
          << options.index();
    }
  }
}

TEST_F(Shap, ARowsValuesDependOnNeitherThreadsNorOtherRows) {
  for (const RegressorOptions& options : std::vector<RegressorOptions>{ForestOptions(), svr}) {
    const auto model = regressor(cells, options);
    const Explanation all = of(*model, cells, {.threads = 3});
    EXPECT_EQ(flat(all), flat(of(*model, cells)));
    EXPECT_THAT(explain(*model, {cells, std::span(last_rows).last(1)}, {cells, old_rows}).values,
                testing::ElementsAreArray(all.row(9)));
    EXPECT_EQ(explain(*model, {cells, {}}, {cells, old_rows}).base, all.base);
  }
}

// What a tree gives when only the columns in the set `known` are.
double expected(const Tree& tree, const Node& node, std::span<const float> row, unsigned known) {
  if (node.is_leaf()) return tree.values[node.outcome];
  double sum = 0;
  for (const bool right : {false, true}) {
    const Node& child = tree.nodes[node.left + (right ? 1 : 0)];
    double share = double{child.cover} / node.cover;
    if ((known >> node.split.column & 1) != 0) {
      share = node.split.goes_right(row[node.split.column]) == right ? 1 : 0;
    }
    if (share > 0) sum += share * expected(tree, child, row, known);
  }
  return sum;
}

RC_GTEST_PROP(TreeShap, IsShapleysFormulaOnDeepTrees, (std::uint64_t seed)) {
  constexpr unsigned width = 9;
  ThreeClasses data(*rc::gen::inRange<std::size_t>(1, 60), seed);
  Rng rng(seed, 1);
  Numbers targets;
  for (auto& row : data.cells) {
    targets.push_back(static_cast<double>(rng.below(100)));
    row[rng.below(width)] = missing;
  }
  const Matrix rows = dense(data.cells);
  const auto model = fit_regressor({rows, all_rows(rows), targets}, TreeOptions());
  const Tree& tree = dynamic_cast<const TreeRegressor&>(*model).ensemble().trees.front();
  const std::size_t row = rng.below(rows.rows());
  const Explanation explanation = explain(*model, {rows, {&row, 1}}, {rows, {}});

  Numbers worth;
  for (unsigned known = 0; known < 1U << width; ++known) {
    worth.push_back(expected(tree, tree.nodes.front(), data.cells[row], known));
  }
  for (unsigned column = 0; column < width; ++column) {
    double value = 0;
    for (unsigned known = 0; known + 1 < worth.size(); ++known) {
      const int size = std::popcount(known);
      value += std::beta(size + 1, width - size) * (worth[known | (1U << column)] - worth[known]);
    }
    RC_ASSERT(std::abs(explanation.values[column] - value) < 1e-9);
  }
}

TEST(Explanation, SummarisesEachColumn) {
  const Explanation explanation{.columns = 2, .values = {1, -4, -3, -2}};
  EXPECT_EQ(explanation.importances(), (Numbers{2, 3}));
  EXPECT_EQ(explanation.ranges(), (Numbers{4, 2}));
}

}  // namespace
}  // namespace clotscan::shap
