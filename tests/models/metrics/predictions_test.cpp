// The scores of predicted risks and numbers.
#include <rapidcheck/gtest.h>

#include <cmath>

#include "corpora/rng.h"
#include "models/metrics/probabilities.h"
#include "models/metrics/ranking.h"
#include "models/metrics/regression.h"
#include "models/metrics/score_text.h"
#include "models/metrics/threshold.h"
#include "tests/models/peers/answers.h"

namespace clotscan::metrics {
namespace {

using test::agrees_with;
using test::peer;
using Numbers = std::vector<double>;

Predictions risks() { return {peer("risks"), peer("classes")}; }

Numbers values(const std::vector<Score>& scores) {
  Numbers numbers;
  for (const Score& score : scores) numbers.push_back(score.value().value);
  return numbers;
}

Numbers flat(const std::vector<Point>& points) {
  Numbers numbers;
  for (const Point& point : points) numbers.insert(numbers.end(), {point.x, point.y});
  return numbers;
}

// Table 4 of the blood-count study.
TEST(ThresholdScores, AreTheStudysRowForItsForest) {
  const ThresholdScores scores = score(Counts{.tn = 211, .fn = 26, .tp = 92, .fp = 59});
  EXPECT_EQ(show(scores.accuracy), "0.781 (0.740-0.822)");
  EXPECT_EQ(show(scores.sensitivity), "0.780 (0.705-0.854)");
  EXPECT_EQ(show(scores.specificity), "0.781 (0.732-0.831)");
  EXPECT_THAT(values({scores.accuracy, scores.sensitivity, scores.specificity, scores.f1}),
              testing::Pointwise(testing::DoubleNear(5e-5), {0.7809, 0.7797, 0.7815, 0.6840}));
}

// The odds ratio is 9, and its log has a variance of 2/30 + 2/10. LR+ is 3, with 1/30 + 1/10 -
// 2/40.
TEST(ThresholdScores, RatiosHaveIntervalsOnTheLogScale) {
  const ThresholdScores scores = score(Counts{.tn = 30, .fn = 10, .tp = 30, .fp = 10});
  EXPECT_EQ(show(scores.odds_ratio), "9.000 (3.271-24.763)");
  EXPECT_EQ(show(scores.positive_ratio), "3.000 (1.704-5.283)");
  EXPECT_EQ(show(scores.negative_ratio), "0.333 (0.189-0.587)");
}

TEST(ThresholdScores, AFewRowsAllRightDoNotGiveCertainty) {
  const ThresholdScores scores = score(Counts{.tn = 5, .tp = 5});
  EXPECT_EQ(show(scores.sensitivity), "1.000 (0.566-1.000)");
  EXPECT_GT(scores.negative_ratio->high, 1);
  EXPECT_FALSE(scores.positive_ratio);
  EXPECT_FALSE(scores.odds_ratio);
  EXPECT_FALSE(score(Counts{.tn = 3, .fn = 2}).ppv);
}

TEST(ThresholdScores, AreScikitLearns) {
  const ThresholdScores at = score_at(risks(), 0.4, {});
  EXPECT_THAT(values({at.accuracy, at.sensitivity, at.specificity, at.ppv, at.npv, at.f1,
                      at.positive_ratio, at.negative_ratio, at.odds_ratio}),
              agrees_with("at_threshold"));
}

TEST(Ranking, AreasCurvesAndThresholdsAreScikitLearns) {
  const RankingScores scores = score_ranking(risks(), {});
  EXPECT_THAT(values({scores.auc}), agrees_with("auc"));
  EXPECT_THAT(values({scores.average_precision}), agrees_with("average_precision"));
  EXPECT_THAT(flat(roc_curve(risks())), agrees_with("roc"));
  EXPECT_THAT(flat(precision_recall_curve(risks())), agrees_with("precision_recall"));
  EXPECT_THAT((Numbers{youden_threshold(risks()), threshold_at_sensitivity(risks(), 0.8)}),
              agrees_with("thresholds"));
}

TEST(Ranking, TheThresholdAtASpecificityFlagsNoMoreThanItAllows) {
  const Predictions rows{{9, 8, 7, 6, 5, 4, 3}, {0, 1, 1, 0, 0, 1, 0}};
  EXPECT_EQ(threshold_at_specificity(rows, 0.75), 7);
  EXPECT_EQ(threshold_at_specificity(rows, 0.5), 6);
  EXPECT_EQ(threshold_at_specificity(rows, 0), 3);
  EXPECT_EQ(threshold_at_specificity(rows, 1), 9);
}

RC_GTEST_PROP(Ranking, TheAucIsTheShareOfPairsInTheRightOrder,
              (const std::vector<std::pair<std::uint8_t, bool>>& rows)) {
  Predictions predictions;
  double pairs = 0;
  double right = 0;
  for (const auto& [points, event] : rows) {
    predictions.predicted.push_back(points % 8);
    predictions.truth.push_back(event ? 1 : 0);
    for (const auto& [other_points, other_event] : rows) {
      if (!event || other_event) continue;
      pairs += 1;
      right += points % 8 > other_points % 8 ? 1 : points % 8 == other_points % 8 ? 0.5 : 0;
    }
  }
  RC_ASSERT(auc(predictions) == (pairs > 0 ? std::optional(right / pairs) : std::nullopt));
}

TEST(Ranking, OneOutcomeDefinesNothing) {
  const Predictions healthy{{0.1, 0.2}, {0, 0}};
  EXPECT_FALSE(score_ranking(healthy, {}).auc);
  EXPECT_TRUE(roc_curve(healthy).empty());
  EXPECT_FALSE(calibration_line(healthy));
  EXPECT_THROW(youden_threshold(healthy), std::invalid_argument);
  EXPECT_FALSE(score_probabilities({}, {}).brier);
}

TEST(Probabilities, AreScoredAsScikitLearnScoresThem) {
  const ProbabilityScores scores = score_probabilities(risks(), {});
  EXPECT_THAT(values({scores.brier}), agrees_with("brier"));
  EXPECT_THAT((Numbers{calibration_line(risks())->intercept, scores.calibration_slope->value}),
              agrees_with("calibration_line"));
  std::vector<Point> groups;
  for (const RiskGroup& group : calibration_curve(risks(), 5)) {
    groups.push_back({group.predicted, group.observed.value});
  }
  EXPECT_THAT(flat(groups), agrees_with("calibration_curve"));
}

// One in four and three in four, predicted as 0 and 1: log-odds of ±log 3 against ±log 999,999.
TEST(Probabilities, CertainRisksHaveASlopeUnlessTheyAreAllRight) {
  const Predictions certain{{0, 0, 0, 0, 1, 1, 1, 1}, {0, 0, 0, 1, 0, 1, 1, 1}};
  EXPECT_NEAR(calibration_line(certain)->slope, std::log(3) / std::log(999'999), 1e-9);
  EXPECT_FALSE(calibration_line({{0.2, 0.7}, {0, 1}}));
  EXPECT_FALSE(calibration_line({{0.5, 0.5}, {0, 1}}));
}

// At 0.2 a false alarm costs a quarter: the model raises 2 true and 1 false, and "all" 2 and 3.
TEST(Probabilities, NetBenefitWeighsFalseAlarmsByTheOdds) {
  const NetBenefit at = decision_curve({{0.9, 0.3, 0.2, 0.1, 0.1}, {1, 1, 0, 0, 0}})[19];
  EXPECT_DOUBLE_EQ(at.threshold, 0.2);
  EXPECT_DOUBLE_EQ(at.model, 1.75 / 5);
  EXPECT_DOUBLE_EQ(at.treat_all, 1.25 / 5);
}

TEST(Regression, ScoresAreScikitLearns) {
  Predictions numbers{.truth = peer("targets")};
  for (std::size_t row = 0; row < numbers.size(); ++row) {
    numbers.predicted.push_back(peer("cells")[4 * row]);
  }
  const auto [r2, rmse, mae, slope, residual] = score_regression(numbers, {});
  EXPECT_THAT(values({r2, rmse, mae, slope, residual}), agrees_with("regression"));
  EXPECT_EQ(r_squared(numbers), r2->value);
}

TEST(Regression, EqualValuesDefineNoR2OrSlope) {
  EXPECT_FALSE(r_squared({{1, 2, 3}, {0.1, 0.1, 0.1}}));
  EXPECT_FALSE(score_regression({{0.1, 0.1, 0.1}, {1, 2, 3}}, {}).calibration_slope);
}

TEST(Bootstrap, CopiesOfAPatientsRowDoNotNarrowAnInterval) {
  Predictions copies;
  for (std::size_t i = 0; i < 9 * risks().size(); ++i) {
    copies.predicted.push_back(peer("risks")[i / 9]);
    copies.truth.push_back(peer("classes")[i / 9]);
    copies.patients.push_back(1000 - (i / 9));
  }
  const auto width = [](const Score& score) { return score->high - score->low; };
  const double auc_width = width(score_ranking(risks(), {}).auc);
  EXPECT_NEAR(width(score_ranking(copies, {.threads = 3}).auc), auc_width, 1e-12);
  EXPECT_NEAR(width(score_at(copies, 0.4, {}).accuracy), width(score_at(risks(), 0.4, {}).accuracy),
              0.02);
  copies.patients.clear();
  EXPECT_NEAR(width(score_ranking(copies, {}).auc), auc_width / 3, 0.01);
}

// An event with chance p, for p uniform from 0 to 1, has an AUC of 5/6 and a Brier score of 1/6.
TEST(Bootstrap, About95In100IntervalsHoldTheTruth) {
  const auto holds = [](const Score& score, double truth) {
    return score->low <= truth && truth <= score->high ? 1 : 0;
  };
  std::array<int, 3> held{};
  for (std::uint64_t seed = 0; seed < 200; ++seed) {
    Rng rng(seed, 999);
    Predictions drawn;
    for (int row = 0; row < 120; ++row) {
      const std::uint64_t chance = 1 + rng.below(999);
      drawn.predicted.push_back(static_cast<double>(chance) / 1000);
      drawn.truth.push_back(rng.below(1000) < chance ? 1 : 0);
    }
    const Resampling resampling{.resamples = 200, .seed = seed};
    const ProbabilityScores scores = score_probabilities(drawn, resampling);
    held[0] += holds(score_ranking(drawn, resampling).auc, 5.0 / 6);
    held[1] += holds(scores.brier, 1.0 / 6);
    held[2] += holds(scores.calibration_slope, 1);
  }
  EXPECT_THAT(held, testing::Each(testing::AllOf(testing::Ge(180), testing::Le(198))));
}

}  // namespace
}  // namespace clotscan::metrics
