// Expected values are from scikit-learn 1.9, statsmodels 0.15 and SciPy 1.17.
#include "models/metrics/scores.h"

#include <gtest/gtest.h>
#include <rapidcheck/gtest.h>

#include <array>

namespace clotscan::metrics {
namespace {

constexpr double exact = 1e-8;

// A row for each true class. The last column counts the examples with no prediction.
using Counts = std::array<std::array<std::uint8_t, 5>, 4>;
constexpr Counts example{{{50, 3, 2, 1, 2}, {4, 20, 1, 0, 1}, {1, 2, 9, 0, 0}, {0, 0, 0, 0, 0}}};

ConfusionMatrix matrix_of(const Counts& counts, std::uint64_t times = 1) {
  ConfusionMatrix matrix({"none", "a", "b", "never true"});
  for (std::size_t truth = 0; truth < 4; ++truth) {
    for (std::size_t i = 0; i < 4; ++i) matrix.add(truth, i, counts[truth][i] * times);
    matrix.add(truth, std::nullopt, counts[truth][4] * times);
  }
  return matrix;
}

Scores scores_of(const ConfusionMatrix& matrix, std::uint64_t seed = 1) {
  Rng rng(seed);
  return score(matrix, rng);
}

TEST(Wilson, MatchesStatsmodels) {
  EXPECT_NEAR(wilson({81, 263})->low, 0.25528852, exact);
  EXPECT_NEAR(wilson({81, 263})->high, 0.36620958, exact);
  EXPECT_NEAR(wilson({0, 20})->high, 0.16112516, exact);
  EXPECT_NEAR(wilson({29, 29})->low, 0.88303020, exact);
  EXPECT_FALSE(wilson({0, 0}));
}

TEST(Scores, MatchScikitLearn) {
  const Scores scores = scores_of(matrix_of(example));
  EXPECT_NEAR(scores.accuracy->value, 0.82291667, exact);
  EXPECT_NEAR(scores.macro_f1->value, 0.80642316, exact);  // With labels=[0, 1, 2].
  EXPECT_NEAR(scores.weighted_f1->value, 0.84082907, exact);
  EXPECT_NEAR(scores.classes[0].precision->value, 0.90909091, exact);
  EXPECT_NEAR(scores.classes[1].recall->value, 0.76923077, exact);
  EXPECT_NEAR(scores.classes[1].f1->value, 0.78431373, exact);
  EXPECT_EQ(scores.classes[3].precision->value, 0);
  EXPECT_FALSE(scores.classes[3].recall);
}

TEST(Scores, OnPositivesAMissedClotIsAnError) {
  const Scores scores = scores_of(matrix_of(example).without(0));
  EXPECT_NEAR(scores.accuracy->value, 0.76315789, exact);
  EXPECT_NEAR(scores.macro_f1->value, 0.82575758, exact);
}

TEST(Scores, BootstrapMatchesScipyResamplingTheRows) {
  const Score macro = scores_of(matrix_of(example)).macro_f1;
  EXPECT_NEAR(macro->low, 0.6987, 0.01);
  EXPECT_NEAR(macro->high, 0.8933, 0.01);
}

TEST(Scores, IntervalNarrowsWithTheRootOfTheCountUpToBillionsOfRows) {
  const Score few = scores_of(matrix_of(example, 100)).macro_f1;
  const Score many = scores_of(matrix_of(example, 100'000'000)).macro_f1;
  EXPECT_NEAR((few->high - few->low) / (many->high - many->low), 1000, 100);
}

TEST(Scores, TheSeedDecidesTheInterval) {
  const auto low = [](int seed) { return scores_of(matrix_of(example), seed).macro_f1->low; };
  EXPECT_EQ(low(1), low(1));
  EXPECT_NE(low(1), low(2));
}

TEST(Scores, NoExamplesGiveNoScores) {
  const Scores scores = scores_of(matrix_of({}));
  EXPECT_FALSE(scores.accuracy);
  EXPECT_FALSE(scores.macro_f1);
}

TEST(Detection, NoPredictionIsNeitherNegativeNorPositive) {
  ConfusionMatrix matrix = matrix_of(example);
  matrix.add(1, std::nullopt, 2);
  const DetectionScores scores = score_detection(matrix, 0);
  EXPECT_DOUBLE_EQ(scores.sensitivity->value, 32.0 / 40);
  EXPECT_DOUBLE_EQ(scores.specificity->value, 50.0 / 58);
  EXPECT_DOUBLE_EQ(scores.ppv->value, 32.0 / 38);
}

RC_GTEST_PROP(ConfusionMatrix, ResampleKeepsTheTotalAndTheEmptyCells,
              (const Counts& counts, std::uint64_t seed)) {
  const ConfusionMatrix matrix = matrix_of(counts).without(2);
  Rng rng(seed);
  const ConfusionMatrix drawn = matrix.resample(rng);
  RC_ASSERT(drawn.total() == matrix.total());
  RC_ASSERT(drawn.true_count(2) == 0U);
}

RC_GTEST_PROP(Wilson, IntervalHoldsTheValue, (std::uint32_t hits, std::uint32_t misses)) {
  const Estimate estimate = *wilson({hits, std::uint64_t{1} + hits + misses});
  RC_ASSERT(0 <= estimate.low && estimate.low <= estimate.value);
  RC_ASSERT(estimate.value < estimate.high && estimate.high <= 1);
}

}  // namespace
}  // namespace clotscan::metrics
