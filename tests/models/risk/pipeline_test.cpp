#include <gmock/gmock.h>

#include <cmath>
#include <numeric>

#include "models/risk/steps/design.h"
#include "models/risk/training.h"

namespace clotscan::risk {
namespace {

using testing::Contains;
using testing::HasSubstr;
using testing::IsSupersetOf;
using testing::ThrowsMessage;

constexpr std::size_t width = 5;

double uniform(Rng& rng) { return static_cast<double>(rng.below(1'000'000)) / 1e6; }

// Only x0 and x1 bear on the target; x4 has gaps. About a fifth of the rows have the event.
FeatureTable invented(Outcome outcome, std::size_t rows, std::uint64_t seed = 1) {
  FeatureTable table{.source = "invented", .values = Matrix::dense(width), .target = "y"};
  for (std::size_t i = 0; i < width; ++i) table.features.push_back({fmt::format("x{}", i)});
  Rng rng(seed);
  for (std::size_t row = 0; row < rows; ++row) {
    std::vector<float> values(width);
    for (float& value : values) value = static_cast<float>((2 * uniform(rng)) - 1);
    if (row % 10 == 0) values[4] = missing;
    const double signal = (3 * values[0]) - (2 * values[1]);
    const bool event = uniform(rng) < 1 / (1 + std::exp(2.3 - signal));
    table.targets.push_back(outcome == Outcome::event ? static_cast<double>(event)
                                                      : signal + uniform(rng));
    table.values.append({values});
  }
  return table;
}

// Every learner, with its first trial alone.
Recipe quick(Outcome outcome, const std::vector<std::string>& learners = {}) {
  Recipe recipe = outcome == Outcome::event ? blood_recipe(1) : improvement_recipe(1);
  keep_learners(recipe, learners);
  for (Search& search : recipe.searches) {
    search.trials.resize(1);
    if (search.key == "network") {
      search.trials[0].options =
          learners::NetworkOptions{.hidden = {8}, .batch_rows = 32, .epochs = 10};
    }
  }
  return recipe;
}

Recipe simplest(Outcome outcome) {
  Recipe recipe = quick(outcome, {outcome == Outcome::event ? "logistic" : "linear"});
  recipe.selection = Selection::none;
  return recipe;
}

const TrainingOptions options{.folds = 3, .run = {.seed = 1, .threads = 2}};

const Candidate& chosen(const Trained& trained) {
  const Analysis& analysis = trained.assessment.analyses[0];
  return analysis.candidates[analysis.chosen];
}

double score_of(const Performance& test) {
  const auto* risks = std::get_if<RiskPerformance>(&test);
  const metrics::Score score =
      risks != nullptr ? risks->ranking.auc : std::get<NumberPerformance>(test).scores.r2;
  return score ? score->value : NAN;
}

double mean(const std::vector<double>& values) {
  return std::reduce(values.begin(), values.end()) / static_cast<double>(values.size());
}

std::vector<double> values_of(const Predictor& predictor, const FeatureTable& table) {
  std::vector<double> values;
  for (const Prediction& made : predictor.predict(predictor.arrange(table), {}))
    values.push_back(made.value);
  return values;
}

class EachRecipe : public testing::TestWithParam<Outcome> {
 protected:
  static bool is_event() { return GetParam() == Outcome::event; }
};

TEST_P(EachRecipe, FindsTheSignalWhateverTheThreads) {
  const FeatureTable table = invented(GetParam(), 200);
  const Trained trained = train(table, quick(GetParam()), options);
  EXPECT_GT(score_of(chosen(trained).test), 0.8);
  std::vector<std::string> inputs;
  for (const Input& input : trained.predictor.inputs()) inputs.push_back(input.feature.name);
  EXPECT_THAT(inputs, IsSupersetOf({"x0", "x1"}));

  const Trained alone = train(table, quick(GetParam()), {.folds = 3, .run = {.seed = 1}});
  EXPECT_EQ(RiskModel{.parts = {alone.part()}}.save(), RiskModel{.parts = {trained.part()}}.save());
}

// The AUC cannot tell one penalty from another, so tuning may well choose a heavy one.
TEST(Calibration, UndoesALearnersHeavyPenalty) {
  const FeatureTable table = invented(Outcome::event, 600);
  Recipe recipe = simplest(Outcome::event);
  const std::vector<double> light = values_of(train(table, recipe, options).predictor, table);
  recipe.searches[0].trials[0].options = learners::LogisticOptions{.c = 1e-4};
  const std::vector<double> heavy = values_of(train(table, recipe, options).predictor, table);
  // The last fit has half as many rows again as a fold's, and so comes out a little bolder.
  EXPECT_NEAR(std::ranges::max(heavy), std::ranges::max(light), 0.15);
  EXPECT_NEAR(mean(heavy), mean(table.targets), 0.05);
}

// SMOTE or selection before the split would lift these far above chance.
TEST_P(EachRecipe, ScoresAtChanceWithTheTargetShuffled) {
  FeatureTable table = invented(GetParam(), is_event() ? 700 : 300);
  Rng(2).shuffle(table.targets);
  const Trained trained =
      train(table, quick(GetParam()), {.folds = 3, .test_share = 0.5, .run = options.run});
  for (const double score : {score_of(chosen(trained).test), mean(chosen(trained).folds)}) {
    EXPECT_NEAR(score, is_event() ? 0.5 : 0, 0.12);
  }
  EXPECT_THAT(trained.assessment.notes, Contains(HasSubstr("cannot be told from chance")));
}

TEST_P(EachRecipe, OwesNothingToTheTestRows) {
  const FeatureTable table = invented(GetParam(), 120);
  const Split split =
      split_of(table, learners::all_rows(table.values), options.test_share, Rng(1, 1));
  FeatureTable changed = table;
  changed.values.clear();
  for (std::size_t row = 0; row < table.targets.size(); ++row) {
    const bool is_test = std::ranges::count(split.test, row) > 0;
    changed.values.append(is_test ? Row{std::vector<float>(width, 50)} : table.values.row(row));
  }
  const auto bytes = [&](const FeatureTable& from) {
    ArchiveWriter out;
    train(from, quick(GetParam(), {"forest"}), options).predictor.save(out);
    return out.bytes();
  };
  EXPECT_EQ(bytes(changed), bytes(table));
}

TEST_P(EachRecipe, GivesOneModelWhateverTheOrderOfTheColumns) {
  const FeatureTable table = invented(GetParam(), 120);
  FeatureTable reversed = table;
  std::ranges::reverse(reversed.features);
  reversed.values =
      pick(table.values, learners::all_rows(table.values), std::vector<std::size_t>{4, 3, 2, 1, 0});
  const Recipe recipe = quick(GetParam(), {"forest"});
  EXPECT_EQ(values_of(train(reversed, recipe, options).predictor, table),
            values_of(train(table, recipe, options).predictor, table));
}

TEST_P(EachRecipe, EveryLearnersFilePredictsTheSameWithPushesThatAddUp) {
  const FeatureTable table = invented(GetParam(), 120);
  for (const Search& search : quick(GetParam()).searches) {
    SCOPED_TRACE(search.key);
    Recipe recipe = quick(GetParam(), {search.key});
    recipe.selection = Selection::none;
    const Trained trained = train(table, recipe, options);
    const RiskModel saved{
        .recipe = "r", .settings = "s", .demo_only = true, .parts = {trained.part("12h")}};
    const RiskModel loaded = RiskModel::from_bytes(saved.save(), "model");
    EXPECT_EQ(loaded.save(), saved.save());
    const Predictor& predictor = loaded.parts[0].predictor;
    EXPECT_EQ(values_of(predictor, table), values_of(trained.predictor, table));
    EXPECT_EQ(predictor.stores_training_rows(),
              !is_event() || search.key == "knn" || search.key == "svm");
    const double base = predictor.base();
    for (const Prediction& made : predictor.predict(predictor.arrange(table), {.explain = true})) {
      EXPECT_NEAR(std::reduce(made.pushes.begin(), made.pushes.end(), base), made.value, 1e-3);
    }
  }
}

INSTANTIATE_TEST_SUITE_P(Risk, EachRecipe, testing::Values(Outcome::event, Outcome::amount),
                         [](const auto& test) {
                           return test.param == Outcome::event ? "Blood" : "Improvement";
                         });

TEST(RiskTraining, CopiesOfAPatientDoNotRaiseTheScore) {
  FeatureTable once = invented(Outcome::event, 300);
  Rng(2).shuffle(once.targets);
  FeatureTable table{.features = once.features, .values = Matrix::dense(width)};
  for (std::uint32_t row = 0; row < 1200; ++row) {
    table.values.append(once.values.row(row % 300));
    table.targets.push_back(once.targets[row % 300]);
    table.patients.push_back(row % 300);
  }
  const Recipe recipe = quick(Outcome::event, {"knn"});
  const Trained fair = train(table, recipe, options);
  EXPECT_LT(mean(chosen(fair).folds), 0.62);
  EXPECT_LT(score_of(chosen(fair).test), 0.7);
  table.patients.clear();
  EXPECT_GT(score_of(chosen(train(table, recipe, options)).test), 0.8);
}

TEST(RiskTraining, RisksAverageThePrevalenceAfterSmote) {
  const FeatureTable table = invented(Outcome::event, 1500);
  const FeatureTable unseen = invented(Outcome::event, 3000, 2);
  const Predictor own = train(table, simplest(Outcome::event), options).predictor;
  EXPECT_NEAR(mean(values_of(own, unseen)), mean(unseen.targets), 0.025);

  // A site that sees one in ten of these events.
  FeatureTable site{.features = unseen.features, .values = Matrix::dense(width)};
  for (std::size_t row = 0; row < unseen.targets.size(); ++row) {
    if (unseen.targets[row] > 0 && row % 10 != 0) continue;
    site.values.append(unseen.values.row(row));
    site.targets.push_back(unseen.targets[row]);
  }
  TrainingOptions rare = options;
  rare.prevalence = mean(site.targets);
  const Predictor shifted = train(table, simplest(Outcome::event), rare).predictor;
  EXPECT_NEAR(mean(values_of(shifted, site)), mean(site.targets), 0.006);
  const auto flagged = [&](const Predictor& predictor) {
    return std::ranges::count_if(values_of(predictor, site),
                                 [&](double risk) { return risk >= predictor.threshold(); });
  };
  EXPECT_EQ(flagged(shifted), flagged(own));
}

TEST(RiskTraining, AForestLearnsFromNoSyntheticRow) {
  const FeatureTable table = invented(Outcome::event, 200);
  Recipe recipe = quick(Outcome::event, {"forest"});
  recipe.selection = Selection::none;
  const auto ranking = [&] {
    const Predictor predictor = train(table, recipe, options).predictor;
    const std::vector<double> risks = values_of(predictor, table);
    std::vector<std::size_t> order = learners::all_rows(table.values);
    std::ranges::stable_sort(order, {}, [&](std::size_t row) { return risks[row]; });
    return order;
  };
  const std::vector<std::size_t> with_smote = ranking();
  recipe.smote = false;
  EXPECT_EQ(ranking(), with_smote);
}

TEST(RiskTraining, ValidationOnLaterYearsShowsADrift) {
  FeatureTable table = invented(Outcome::amount, 300);
  for (std::size_t row = 0; row < 300; ++row) {
    table.years.push_back(2018 + static_cast<int>(row / 50));
    if (row >= 200) table.targets[row] *= -1;
  }
  const Trained trained = train(table, simplest(Outcome::amount), options);
  const TemporalValidation later =
      trained.assessment.analyses[0].temporal.value_or(TemporalValidation{});
  EXPECT_EQ(later.trained_on, "2018 to 2021");
  EXPECT_EQ(later.tested_on, "2022 to 2023");
  EXPECT_LT(score_of(later.test), -2);
}

// On a few hundred rows, a forest finds enough in noise for it to stay.
TEST(RiskTraining, ShapRoundsDropNoise) {
  const Trained trained =
      train(invented(Outcome::event, 2000), quick(Outcome::event, {"logistic"}), options);
  EXPECT_LT(trained.predictor.inputs().size(), width);
}

TEST(RiskTraining, RefusesTooFewEvents) {
  EXPECT_THAT([] { train(invented(Outcome::event, 30), simplest(Outcome::event), options); },
              ThrowsMessage<InputError>(HasSubstr("too few to learn from")));
}

TEST(RiskPredictor, GivesNoRiskForARowThatIsMostlyMissingOrFarOff) {
  const Predictor predictor =
      train(invented(Outcome::event, 200), simplest(Outcome::event), options).predictor;
  Matrix rows = Matrix::dense(width);
  rows.append({std::vector<float>{0.9, -0.2, 0, 0, missing}});
  rows.append({std::vector<float>{missing, missing, 0, 0, 0}});
  rows.append({std::vector<float>{0, 40, 0, 0, 0}});
  const std::vector<Prediction> made = predictor.predict(rows, {.explain = true});
  EXPECT_THAT(predictor.reasons(rows.row(0), made[0], 1), testing::StartsWith("x0 0.9 (+0."));
  EXPECT_EQ(predictor.doubt(made[1]), "too much is missing");
  EXPECT_EQ(predictor.doubt(made[2]), "x1 is far outside the training range");
  EXPECT_TRUE(std::isnan(made[1].value) && std::isnan(made[2].value));
}

TEST(RiskPreparation, ImputesTheMeanOfTheFiveNearestThatHaveAValue) {
  Matrix raw = Matrix::dense(2);
  for (int i = 0; i <= 10; ++i) {
    const auto x = static_cast<float>(i);
    raw.append({std::vector{x, i == 1 ? missing : x * x}});
  }
  const Preparation preparation(raw, std::vector<FeatureInfo>{{"a"}, {"b"}}, improvement_recipe(1));
  EXPECT_FLOAT_EQ(preparation.apply(raw).row(1).values[1], (0 + 4 + 9 + 16 + 25) / 5.F / 100);
}

}  // namespace
}  // namespace clotscan::risk
