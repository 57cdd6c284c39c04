// The learners for tables of patients, against their peers and on what only they promise.
#include <rapidcheck/gtest.h>

#include <algorithm>
#include <cmath>

#include "corpora/shared_library.h"
#include "models/learners/linear_regressor.h"
#include "models/learners/neighbours/search.h"
#include "models/learners/network/descent.h"
#include "models/learners/trees/tree_models.h"
#include "tests/models/learners/tables.h"
#include "tests/models/peers/answers.h"

namespace clotscan::learners {
namespace {

using test::agrees_with;
using test::peer;
using testing::DoubleNear;
using testing::ElementsAre;
using Numbers = std::vector<double>;

class TableLearners : public testing::Test, protected test::PeerTable {
 protected:
  [[nodiscard]] Numbers classify(const LearnerOptions& options) const {
    return fit_classifier({cells, old_rows, classes, 2}, options)
        ->predict(cells, new_rows, 1)
        .values;
  }
  [[nodiscard]] Numbers regress(const RegressorOptions& options, learners::Run run = {}) const {
    return fit_regressor({cells, old_rows, targets}, options, run)->predict(cells, new_rows, 1);
  }
};

TEST_F(TableLearners, NeighboursVoteAsScikitLearnsDo) {
  EXPECT_THAT(classify(NeighbourOptions{7, Distance::manhattan}), agrees_with("manhattan"));
  EXPECT_THAT(classify(NeighbourOptions{7, Distance::euclidean}), agrees_with("euclidean"));
}

// The nearest has one vote of two, and three rows share the other.
TEST(Neighbours, ThatAreEquallyNearShareAVote) {
  const Matrix rows = dense({{0}, {1}, {-1}, {1}, {5}});
  const std::vector<ClassIndex> classes{0, 0, 1, 1, 1};
  const auto model = fit_classifier({rows, all_rows(rows), classes, 2}, NeighbourOptions{.k = 2});
  EXPECT_THAT(answers(*model, dense({{0}})),
              ElementsAre(DoubleNear(2.0 / 3, 1e-12), DoubleNear(1.0 / 3, 1e-12)));
}

TEST_F(TableLearners, DistancesSkipMissingValuesAsScikitLearnsDo) {
  const NeighbourSearch search(gapped, all_rows(gapped), Distance::euclidean);
  Numbers all;
  std::vector<float> distances;
  for (const std::size_t row : {118, 119}) {
    search.measure(gapped.row(row).values, distances);
    all.insert(all.end(), distances.begin(), distances.end());
  }
  EXPECT_THAT(all, agrees_with("gapped_distances"));
  search.measure(std::vector(4, missing), distances);
  EXPECT_TRUE(nearest(distances, 3).empty());
}

RC_GTEST_PROP(Nearest, IsTheStartOfAStableSort, (const std::vector<std::uint8_t>& bytes)) {
  const auto k = *rc::gen::inRange<std::size_t>(0, 12);
  std::vector<float> distances;
  std::vector<std::size_t> places;
  for (const std::uint8_t byte : bytes) {
    if (byte % 16 != 0) places.push_back(distances.size());
    distances.push_back(byte % 16 == 0 ? INFINITY : static_cast<float>(byte % 16));
  }
  std::ranges::stable_sort(places, {}, [&](std::size_t place) { return distances[place]; });
  places.resize(std::min(k, places.size()));
  RC_ASSERT(nearest(distances, k) == places);
}

TEST_F(TableLearners, RegressionsAreScikitLearns) {
  EXPECT_THAT(regress(LeastSquaresOptions()), agrees_with("least_squares"));
  // libsvm stops at a tolerance of 0.001.
  EXPECT_THAT(regress(KernelSvrOptions{.c = 2, .epsilon = 0.3}), agrees_with("svr", 0.002));
}

TEST_F(TableLearners, TheKernelsOfWideRowsAreThoseOfNarrowOnes) {
  Matrix wide = Matrix::sparse(100);
  const std::vector<std::uint32_t> columns{3, 40, 41, 99};
  for (const std::size_t row : all_rows(cells)) wide.append({cells.row(row).values, columns});
  const KernelSvrOptions options{.gamma = 0.3};
  EXPECT_THAT(fit_regressor({wide, old_rows, targets}, options)->predict(wide, new_rows, 1),
              testing::Pointwise(DoubleNear(0.002), regress(options)));
}

TEST(LeastSquares, RepeatedColumnsShareTheirWeightAndAConstantOneHasNone) {
  const Matrix rows = dense({{1, 1, 7}, {2, 2, 7}, {4, 4, 7}});
  const Numbers targets{5, 9, 17};
  EXPECT_THAT(fit_least_squares({rows, all_rows(rows), targets}).weights(),
              ElementsAre(DoubleNear(2, 1e-5), DoubleNear(2, 1e-5), 0));
}

TEST_F(TableLearners, BoostingStopsWhereXgboostDoes) {
  const auto model = fit_regressor(
      {cells, old_rows, targets, new_rows},
      BoostingOptions{.max_depth = 3, .learning_rate = 0.1, .l2 = 5, .l1 = 2, .patience = 3});
  EXPECT_EQ(dynamic_cast<const TreeRegressor&>(*model).ensemble().trees.size(),
            peer("stopped_rounds").front());
  EXPECT_THAT(model->predict(cells, new_rows, 1), agrees_with("stopped"));
}

TEST_F(TableLearners, BoostingWithNoValidationRowsSetsSomeAside) {
  const auto model = fit_classifier({gapped, old_rows, classes, 2}, BoostingOptions{.patience = 5});
  EXPECT_LT(dynamic_cast<const TreeClassifier&>(*model).ensemble().trees.size(), 30U);
}

TEST_F(TableLearners, BoostingDrawsRowsAndColumnsByTheSeed) {
  for (const BoostingOptions& options :
       {BoostingOptions{.rounds = 5, .row_share = 0.6}, {.rounds = 5, .column_share = 0.6}}) {
    EXPECT_EQ(regress(options, {.seed = 1}), regress(options, {.seed = 1}));
    EXPECT_NE(regress(options, {.seed = 1}), regress(options, {.seed = 2}));
  }
}

TEST_F(TableLearners, TheNetworksStepsAreThoseOfPyTorchsAutograd) {
  const auto parameter = [](int index) {
    const Numbers& numbers = peer("parameter_" + std::to_string(index));
    return std::vector<float>(numbers.begin(), numbers.end());
  };
  std::vector<Layer> layers;
  for (const int index : {0, 2, 4}) layers.push_back({parameter(index), parameter(index + 1)});
  Batch batch{.inputs = {cells.values().begin(), cells.values().end()},
              .weights = std::vector(classes.size(), 1.F / 120)};
  for (const ClassIndex answer : classes) {
    for (const ClassIndex index : {0, 1}) batch.targets.push_back(index == answer ? 1 : 0);
  }
  std::unique_ptr<Descent> descent;
  open_module("descent").function<decltype(clotscan_start_descent)>("clotscan_start_descent")(
      layers, {.learning_rate = 0.05}, descent);
  for (int step = 0; step < 5; ++step) descent->step(batch);

  Numbers all;
  for (const Layer& layer : layers) {
    all.insert(all.end(), layer.weights.begin(), layer.weights.end());
    all.insert(all.end(), layer.biases.begin(), layer.biases.end());
  }
  EXPECT_THAT(all, agrees_with("descended"));
}

// The validation rows say the opposite of the others, so every epoch is worse than the first.
TEST(Network, KeepsItsBestEpoch) {
  const Matrix rows = dense({{-1}, {1}, {-1}, {1}});
  const std::vector<ClassIndex> classes{0, 1, 1, 0};
  const std::vector<std::size_t> all = all_rows(rows);
  const auto bytes = [&](std::size_t epochs, std::optional<std::size_t> patience) {
    return saved(*fit_classifier(
        {rows, std::span(all).first(2), classes, 2, {}, std::span(all).last(2)},
        NetworkOptions{.hidden = {16}, .l1 = 0, .epochs = epochs, .patience = patience}));
  };
  EXPECT_EQ(bytes(50, 5), bytes(1, std::nullopt));
  EXPECT_NE(bytes(50, std::nullopt), bytes(1, std::nullopt));
}

}  // namespace
}  // namespace clotscan::learners
