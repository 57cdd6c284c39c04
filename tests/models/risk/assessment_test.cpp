#include "models/risk/assessment.h"

#include <gmock/gmock.h>
#include <nlohmann/json.hpp>

#include <cmath>

#include "corpora/rng.h"

namespace clotscan::risk {
namespace {

using nlohmann::json;
using testing::HasSubstr;

constexpr metrics::Resampling quickly{.resamples = 20};

Assessment assessment_of(const Performance& performance) {
  return {.recipe = "blood",
          .table = "caf\xe9.csv",
          .rows_read = 12,
          .exclusions = {{"the target is missing", 2}},
          .analyses = {{.test = {4, 4, 2},
                        .features = {{"age"}, {"hgb", "g/L", INFINITY}},
                        .correlations = {1, -0.5, -0.5, NAN},
                        .candidates = {{"Tree", "", {0.5, 0.5}, performance},
                                       {"Forest", "13 trees", {0.6, 0.8}, performance}},
                        .chosen = 1,
                        .baselines = {{"Padua", "The table lacks mobility."}},
                        .effects = {{.columns = 2, .values = {0.1, 3, -0.1, -2, 0, 1}},
                                    {61.5, 123, 45.5, NAN, 52.5, 99}}}}};
}

// Three of the four pairs are in the right order.
Assessment of_risks() {
  return assessment_of(assess_risks({{0.1, 0.4, 0.35, 0.8}, {0, 0, 1, 1}}, 0.35, quickly));
}

TEST(Assessment, JsonHasTheChosenModelsScoresAtTheTop) {
  const json risks = json::parse(to_json(of_risks()));
  EXPECT_EQ(risks["learner"], "Forest");
  EXPECT_EQ(risks["test"]["auc"], 0.75);
  EXPECT_EQ(risks["test"]["counts"], json::parse(R"({"tn":1,"fn":0,"tp":2,"fp":1})"));
  EXPECT_DOUBLE_EQ(risks["cross_validation"]["auc"], 0.7);

  const json numbers =
      json::parse(to_json(assessment_of(assess_numbers({{1, 2, 4}, {1, 2, 3}}, quickly))));
  EXPECT_EQ(numbers["test"]["r2"], 0.5);
  EXPECT_DOUBLE_EQ(numbers["cross_validation"]["r2"], 0.7);
  EXPECT_THAT(numbers.dump(), testing::Not(testing::ContainsRegex("points|swarms")));
}

TEST(Assessment, TextSaysWhatWasLeftOutAndChosen) {
  const std::string text = to_text(of_risks());
  EXPECT_THAT(text, HasSubstr("the target is missing"));
  EXPECT_THAT(text, testing::ContainsRegex(R"(Forest \(chosen\) +0.700 \(0.141\) +0.750)"));
  EXPECT_THAT(text, HasSubstr("Padua: not compared\n  The table lacks mobility.\n"));
  EXPECT_THAT(text, HasSubstr("Features: hgb, age\n"));
}

TEST(Assessment, ThePageHasRanksInPlaceOfValuesAndInNoRowsOrder) {
  const json analysis = json::parse(to_report_json(of_risks()))["analyses"][0];
  EXPECT_EQ(analysis["shap"]["swarms"],
            json::parse("[[[-2,null],[1,0],[3,100]], [[-0.1,0],[0,50],[0.1,100]]]"));
  EXPECT_EQ(analysis["correlations"], json::parse("[[null,-0.5],[-0.5,1]]"));
}

TEST(Assessment, ThePageOfALargeTableStaysSmall) {
  constexpr std::size_t width = 100;
  Rng rng(1);
  const auto share = [&] { return static_cast<double>(rng.below(1'000'000)) / 1e6; };
  metrics::Predictions risks;
  Effects effects{{.columns = width}};
  for (int row = 0; row < 100'000; ++row) {
    risks.predicted.push_back(share());
    risks.truth.push_back(share() < risks.predicted.back() ? 1 : 0);
    effects.shap.values.push_back(share());
    effects.values.push_back(static_cast<float>(share()));
  }
  for (const Performance& performance : std::vector<Performance>{
           assess_risks(risks, 0.5, {.resamples = 2}), assess_numbers(risks, {.resamples = 2})}) {
    Assessment large = assessment_of(performance);
    large.analyses[0].features.resize(width);
    large.analyses[0].correlations.assign(width * width, 0.123456);
    large.analyses[0].effects = effects;
    EXPECT_LT(to_report_json(large).size(), 200'000U);
  }
}

}  // namespace
}  // namespace clotscan::risk
