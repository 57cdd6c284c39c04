// The experiment: its splits and steps, its scores, and going on after an interruption.
#include "active_learning/simulation/simulation.h"

#include <gmock/gmock.h>

#include <set>

#include "active_learning/simulation/checkpoint.h"
#include "active_learning/simulation/curves.h"
#include "active_learning/simulation/test_set.h"
#include "corpora/report_reader.h"
#include "models/class_names.h"
#include "models/metrics/scores.h"
#include "tests/active_learning/reports.h"
#include "tests/support/files.h"

namespace clotscan::active {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::ThrowsMessage;

class Simulation : public testing::Test {
 protected:
  [[nodiscard]] Plan plan_for(Protocol protocol, std::string_view learner = "svm") const {
    using enum StrategyKind;
    return {reports,
            test::reader(),
            {{parse_learner(learner)}, {automatic, similarity_margin}, protocol},
            1};
  }

  std::vector<Report> reports = test::invented(100);
};

TEST_F(Simulation, TheStudysProtocolGoesOneAtATimeFromEightToHalfThePool) {
  const Plan plan = plan_for(study_protocol);
  ASSERT_EQ(plan.divisions.size(), 1U);
  EXPECT_NEAR(plan.divisions[0].test.size(), 20, 2);
  EXPECT_EQ(plan.steps.front(), 8U);
  EXPECT_EQ(plan.steps.back(), plan.divisions[0].offered.size() / 2);
  EXPECT_EQ(plan.steps.size(), plan.steps.back() - 7);
  EXPECT_EQ(plan.run_count(), 2 * 50U);
}

TEST_F(Simulation, TheLastBatchEndsAtTheBudget) {
  EXPECT_THAT(plan_for({.batch = 10, .budget = 30}).steps, ElementsAre(8, 18, 28, 30));
}

TEST_F(Simulation, StrategiesStartAlikeAndNeverLabelATestPatient) {
  for (std::size_t i = 0; i < reports.size(); ++i) reports[i].patient_id = std::to_string(i / 2);
  const Plan plan = plan_for({.batch = 20, .repeats = 2});
  const std::vector<RunRecord> runs = simulate(plan, 1);
  for (std::size_t i = 0; i < runs.size(); ++i) {
    const std::set labelled(runs[i].labelled.begin(), runs[i].labelled.end());
    EXPECT_EQ(labelled.size(), plan.steps.back());
    for (const Labelled& tested : plan.divisions[i / 2].test) {
      EXPECT_FALSE(labelled.contains(tested.report) || labelled.contains(tested.report ^ 1U));
    }
  }
  const auto start = [&](std::size_t i) {
    return std::vector(runs[i].labelled.begin(), runs[i].labelled.begin() + 8);
  };
  EXPECT_EQ(start(0), start(1));
  EXPECT_NE(start(0), start(2));
}

TEST_F(Simulation, VectorsKnowNoWordOfTheTestSet) {
  reports =
      test::with_texts({"lung", "lung lung", "lung heart", "bone", "bone bone", "bone heart"});
  const Pool pool(source_of(reports), test::reader(), 1);
  const auto columns = [&](const std::vector<PoolIndex>& unseen) {
    return PoolVectors(pool, source_of(reports), parse_learner("svm"), unseen)
        .of_learner()
        ->rows.columns();
  };
  EXPECT_EQ(columns({}), 2U);  // A word needs three patients.
  EXPECT_EQ(columns({5}), 1U);
}

TEST_F(Simulation, ResumesToTheSameResultOnAnyThreads) {
  const Plan plan = plan_for({.budget = 16, .repeats = 2});
  const std::vector<RunRecord> whole = simulate(plan, 1);
  const clotscan::test::TempFolder folder;
  const Checkpoint checkpoint(folder.path() / "progress", plan, "settings");
  int steps = 0;
  EXPECT_THROW(simulate(plan, 1, checkpoint.load(),
                        [&](std::span<const RunRecord> runs) {
                          checkpoint.save(runs);
                          if (++steps == 13) throw OutputError("interrupted");
                        }),
               OutputError);
  EXPECT_NEAR(share_done(plan, checkpoint.load()), 13.0 / 36, 0.01);
  EXPECT_EQ(simulate(plan, 3, checkpoint.load(), [&](auto) { ++steps; }), whole);
  EXPECT_EQ(steps, 4 * 9);
}

TEST_F(Simulation, ACheckpointOfAnythingElseIsRefused) {
  const Plan plan = plan_for({.budget = 10, .repeats = 1});
  const clotscan::test::TempFolder folder;
  const std::string path = folder.path() / "progress";
  const auto expect_refusal = [&](std::string_view settings, const char* cause) {
    EXPECT_THAT([&] { (void)Checkpoint(path, plan, settings).load(); },
                ThrowsMessage<InputError>(HasSubstr(cause)));
  };
  std::vector<RunRecord> runs = simulate(plan, 1);
  runs[0].labelled[0] = reports.size();
  Checkpoint(path, plan, "a").save(runs);
  expect_refusal("a", "damaged");
  expect_refusal("b", "other settings");
  reports[50].label = "changed";
  expect_refusal("a", "other reports");
  folder.write("progress", clotscan::test::read_file(path).substr(0, 200));
  expect_refusal("a", "damaged");
}

TEST_F(Simulation, HybridLearnsASitesConventionSoonerWithAutoThanAtRandom) {
  // This site calls superficial clots negative.
  reports = test::invented(1500);
  for (Report& report : reports) {
    if (report.label == "thrombophlebitis") report.label = "no_vte";
  }
  const Plan plan(reports, test::reader(),
                  {{{}},
                   {StrategyKind::automatic, StrategyKind::random},
                   {.batch = 8, .budget = 64, .repeats = 2}},
                  1);
  const Curves result = average_runs(plan, simulate(plan, 1));
  const auto errors = [](const AverageF1& scores) { return 1 - scores.micro.mean.value; };
  EXPECT_LT(errors(result.curves[0].points.back()), errors(*result.reader) / 2);
  EXPECT_LT(errors(result.curves[0].points.back()), errors(result.curves[1].points.back()));
}

TEST_F(Simulation, AutoTellsNormalChestFilmsFrom200Labels) {
  const auto path = clotscan::test::shared_path("reports/openi.csv");
  if (!exists(path)) GTEST_SKIP() << "no shared data";
  reports = ReportReader({path}).read_all();
  const Protocol protocol{.batch = 8, .budget = 200, .repeats = 3};
  const Plan plan(reports, test::reader(), {{{}}, {StrategyKind::automatic}, protocol}, 2);
  EXPECT_GE(average_runs(plan, simulate(plan, 2)).curves[0].points.back().micro.mean.value, 0.9);
}

TEST(Average, HasStudentsInterval) {
  // The deviation is sqrt(0.025), and SciPy gives t = 2.7764 for 4 degrees of freedom.
  const Average five = average(std::vector{0.3, 0.4, 0.5, 0.6, 0.7});
  EXPECT_NEAR(five.deviation.value(), 0.158114, 1e-6);
  EXPECT_NEAR(five.mean.high, 0.5 + 2.7764 * 0.0707107, 1e-4);
  // The standard error is 0.1 / sqrt(7), and t = 2.3646.
  const Average eight = average(std::vector{0.4, 0.6, 0.4, 0.6, 0.4, 0.6, 0.4, 0.6});
  EXPECT_NEAR(eight.mean.low, 0.5 - 2.3646 * 0.0377964, 1e-4);
  EXPECT_FALSE(average(std::vector{0.5}).deviation);
}

TEST(TestSet, ScoresAsEvaluateDoes) {
  Rng rng(1);
  std::vector<PoolReport> reports(40);
  std::vector<Labelled> truths;
  std::vector<ClassIndex> answers;
  metrics::ConfusionMatrix matrix(models::seven_classes());
  for (PoolIndex i = 0; i < reports.size(); ++i) {
    truths.push_back({i, static_cast<ClassIndex>(rng.below(4))});
    reports[i].readable = i % 10 != 0;
    if (reports[i].readable) answers.push_back(rng.below(2) == 0 ? truths[i].label : rng.below(7));
    matrix.add(truths[i].label, reports[i].readable ? std::optional(answers.back()) : std::nullopt);
  }
  const F1 found = TestSet(Pool(reports), truths, matrix.classes()).score(answers);
  const metrics::Scores expected = metrics::score(matrix, rng);
  EXPECT_DOUBLE_EQ(found.micro, expected.accuracy->value);
  EXPECT_DOUBLE_EQ(found.macro, expected.macro_f1->value);
}

}  // namespace
}  // namespace clotscan::active
