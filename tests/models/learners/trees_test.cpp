// The trees' fast paths against plain ones, on tables with ties, zeros and gaps.
#include <gmock/gmock.h>
#include <rapidcheck/gtest.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "models/learners/trees/forest.h"
#include "models/learners/trees/row_sets.h"
#include "models/learners/trees/tree_models.h"
#include "tests/models/learners/tables.h"

namespace clotscan::learners {
namespace {

// The seed chooses the shape too, from a few full rows to many that are nearly empty.
struct RandomTable {
  RandomTable(std::uint64_t seed, std::size_t most_rows, std::size_t most_columns) {
    Rng rng(seed);
    cells.assign(2 + rng.below(most_rows - 1), std::vector<float>(1 + rng.below(most_columns)));
    const std::uint64_t rarity = 1 + rng.below(6);
    const std::uint64_t levels = 2 + rng.below(60);
    for (auto& row : cells) {
      classes.push_back(rng.below(3));
      for (float& cell : row) {
        if (rng.below(rarity) != 0) continue;
        cell = rng.below(10) == 0 ? missing : static_cast<float>(rng.below(levels)) - 4;
      }
    }
  }

  [[nodiscard]] Ensemble fit(const Matrix& rows, const auto& options) const {
    return fit_trees({rows, all_rows(rows), classes, 3}, options, {});
  }

  // The sum of each side's Gini impurity times its rows.
  [[nodiscard]] double impurity(const Split& split) const {
    std::array<std::array<double, 3>, 2> counts{};
    for (std::size_t i = 0; i < cells.size(); ++i) {
      ++counts[split.goes_right(cells[i][split.column]) ? 1 : 0][classes[i]];
    }
    double sum = 0;
    for (const auto& [a, b, c] : counts) {
      sum += 2 * ((a * b) + (a * c) + (b * c)) / std::max(a + b + c, 1.0);
    }
    return sum;
  }

  Cells cells;
  std::vector<ClassIndex> classes;
};

RC_GTEST_PROP(Tree, NoSplitIsBetterThanTheOneChosen, (std::uint64_t seed)) {
  const RandomTable table(seed, 25, 4);
  const Node root = table.fit(sparse(table.cells), TreeOptions{.max_depth = 1}).trees[0].nodes[0];
  const double chosen = table.impurity(root.split);
  for (const auto& row : table.cells) {
    for (std::uint32_t column = 0; column < row.size(); ++column) {
      if (std::isnan(row[column])) continue;
      for (const bool missing_right : {false, true}) {
        const Split other{column, row[column], 0 > row[column], missing_right};
        RC_ASSERT(chosen <= table.impurity(other) + 1e-9);
      }
    }
  }
}

RC_GTEST_PROP(Tree, CoversCountTheRowsThatArriveAndNoLeafHasTooFew, (std::uint64_t seed)) {
  const RandomTable table(seed, 80, 6);
  const std::size_t least = std::min<std::size_t>(1 + (seed % 5), table.cells.size());
  const Tree tree = table.fit(dense(table.cells), TreeOptions{.min_leaf_rows = least}).trees[0];
  std::vector<std::size_t> arrived(tree.nodes.size());
  for (const auto& row : table.cells) {
    std::size_t at = 0;
    for (++arrived[0]; !tree.nodes[at].is_leaf(); ++arrived[at]) {
      const Node& node = tree.nodes[at];
      at = node.left + (node.split.goes_right(row[node.split.column]) ? 1 : 0);
    }
  }
  for (std::size_t at = 0; at < arrived.size(); ++at) {
    RC_ASSERT(tree.nodes[at].cover == static_cast<float>(arrived[at]));
    RC_ASSERT(arrived[at] >= least);
  }
}

RC_GTEST_PROP(Forest, SparseAndDenseRowsGrowTheSameTrees, (std::uint64_t seed)) {
  const RandomTable table(seed, 600, 12);
  const ForestOptions options{.trees = 2};
  RC_ASSERT(saved(table.fit(sparse(table.cells), options)) ==
            saved(table.fit(dense(table.cells), options)));
}

RC_GTEST_PROP(Forest, SetsOfRowsReachTheLeavesThatEachRowWalksTo, (std::uint64_t seed)) {
  RandomTable table(seed, 150, 8);
  const TreeClassifier forest(table.fit(dense(table.cells), ForestOptions{.trees = 4}));
  // Halves lie exactly on thresholds.
  for (std::size_t i = 0; i < table.cells.size(); i += 2) table.cells[i][0] += 0.5;
  table.cells[1][0] = std::numeric_limits<float>::infinity();
  const Matrix rows = seed % 2 == 0 ? dense(table.cells) : sparse(table.cells);
  std::vector<double> sums(rows.rows() * 3);
  Scratch scratch;
  RowSetPlan(forest.ensemble()).add_values(rows, all_rows(rows), sums, scratch);
  for (double& sum : sums) sum /= 4;
  RC_ASSERT(sums == answers_one_by_one(forest, rows));
}

TEST(Tree, DividesValuesThatNoFloatLiesBetween) {
  const Matrix rows = dense({{1}, {std::nextafter(1.F, 2.F)}, {3e38F}, {3.4e38F}});
  const std::vector<ClassIndex> classes{0, 1, 0, 1};
  EXPECT_THAT(answers(*fit_classifier({rows, all_rows(rows), classes, 2}, TreeOptions()), rows),
              testing::ElementsAre(1, 0, 0, 1, 1, 0, 0, 1));
}

TEST(Tree, AnUnforeseenMissingValueGoesWithMostRows) {
  const Matrix rows = dense({{1}, {2}, {3}, {4}});
  for (const std::vector<ClassIndex>& classes : {std::vector{0U, 1U, 1U, 1U}, {1U, 1U, 1U, 0U}}) {
    const auto tree = fit_classifier({rows, all_rows(rows), classes, 2}, TreeOptions());
    EXPECT_THAT(answers(*tree, dense({{missing}})), testing::ElementsAre(0, 1));
  }
}

// A bootstrap sample holds a given row with probability 1 - 1/e, and only then is its class known.
TEST(Forest, EachTreeSeesAboutTwoThirdsOfTheRows) {
  Cells cells;
  for (int i = 0; i < 100; ++i) cells.push_back({static_cast<float>(i)});
  std::vector<ClassIndex> classes(100);
  classes[50] = 1;
  const Matrix rows = dense(cells);
  const auto forest =
      fit_classifier({rows, all_rows(rows), classes, 2}, ForestOptions{.trees = 2000});
  EXPECT_NEAR(answers(*forest, dense({{50}}))[1], 1 - std::exp(-1), 0.03);
}

}  // namespace
}  // namespace clotscan::learners
