// The loop as a labelling app drives it, with every learner and strategy.
#include "active_learning/loop.h"

#include <gmock/gmock.h>

#include <set>

#include "active_learning/stopping/advice.h"
#include "models/class_names.h"
#include "tests/active_learning/reports.h"

namespace clotscan::active {
namespace {

using testing::Contains;
using testing::ElementsAre;
using testing::Not;

constexpr PoolIndex blank = 119;

class Loops : public testing::Test {
 protected:
  static std::vector<Report> make_reports() {
    std::vector<Report> made = test::invented(blank);
    made.push_back({.text = " ", .label = "pe_only"});
    return made;
  }

  [[nodiscard]] Loop make(std::string_view learner = "hybrid", std::string_view strategy = "auto",
                          std::string_view vectors = {}) const {
    return {pool,
            source_of(reports),
            {models::seven_classes(), parse_learner(learner, vectors), parse_strategy(strategy)}};
  }

  [[nodiscard]] std::vector<Labelled> first_labels(std::size_t count) const {
    std::vector<Labelled> labels;
    labels.reserve(count);
    for (PoolIndex i = 0; i < count; ++i) labels.push_back({i, test::class_of(reports[i])});
    return labels;
  }

  std::vector<Report> reports = make_reports();
  Pool pool{source_of(reports), test::reader(), 1};
};

class EveryLearner : public Loops, public testing::WithParamInterface<std::string_view> {};

TEST_P(EveryLearner, OffersOnlyFreeReportsWithEveryStrategy) {
  for (const std::string_view strategy : strategy_names) {
    const Round round = make(GetParam(), strategy).step({first_labels(10), {10, 11}, {12}, 1000});
    const std::set offered(round.next.begin(), round.next.end());
    ASSERT_EQ(offered.size(), blank - 13) << strategy;
    EXPECT_EQ(offered.size(), round.next.size());
    EXPECT_EQ(*offered.begin(), 13U);
    EXPECT_EQ(round.predictions.classes[blank], std::nullopt);
  }
}

TEST_P(EveryLearner, StartsFromTheReader) {
  const Round round = make(GetParam()).step({});
  for (PoolIndex i = 0; i < blank; ++i) {
    EXPECT_EQ(round.predictions.classes[i], static_cast<ClassIndex>(pool[i].features.read_as));
  }
}

TEST_P(EveryLearner, TwentyLabelsOfOneClassCauseNoErrorAndNoAdviceToStop) {
  Request request;
  for (PoolIndex i = 0; request.labels.size() < 20; ++i) {
    if (test::class_of(reports.at(i)) == 0) request.labels.push_back({i, 0});
  }
  const Estimates perfect{.positives = {{100, 100, 100}}, .missed = {{0, 0, 0}}};
  for (const std::string_view strategy : strategy_names) {
    const Round round = make(GetParam(), strategy).step(request);
    EXPECT_EQ(round.next.size(), 1U) << strategy;
    const Advice advice = advise(round.class_counts, round.change, perfect);
    EXPECT_EQ(advice.stability, Stability::one_class);
    EXPECT_FALSE(advice.stop());
  }
}

TEST_P(EveryLearner, ItsModelClassifiesTextAsItDoesThePool) {
  const Round round = make(GetParam()).step({first_labels(40)});
  const models::TrainedClassifier classifier("model", models::seven_classes(), models::SiteReader(),
                                             round.model->scorer());
  std::vector<models::Prediction> predictions;
  classifier.worker()->classify(reports, predictions);
  for (PoolIndex i = 0; i < blank; ++i) {
    EXPECT_EQ(predictions[i].label, name(all_labels[round.predictions.classes[i].value()]));
    EXPECT_NEAR(predictions[i].probability.value(), round.predictions.probabilities[i], 1e-6);
  }
}

INSTANTIATE_TEST_SUITE_P(Loops, EveryLearner, testing::ValuesIn(learner_names),
                         [](const auto& learner) { return std::string(learner.param); });

TEST_F(Loops, ThePoolIsTheSameInAnyBatchesAndOnAnyThreads) {
  reports[90].text = reports[3].text;
  reports[7].patient_id = reports[90].patient_id = "p";
  const Pool pieces(
      [&](const BatchVisitor& visit) {
        for (std::size_t i = 0; i < reports.size(); i += 40)
          visit(std::span(reports).subspan(i, 40));
      },
      test::reader(), 3);
  EXPECT_EQ(pieces[90].wording, pieces[3].wording);
  EXPECT_EQ(pieces[7].group, pieces[3].group);
  EXPECT_NE(pieces[8].group, pieces[3].group);
  EXPECT_EQ(pieces[100].features.words, pool[100].features.words);
}

TEST_F(Loops, HybridWithAutoNeedsNoText) {
  Loop loop(pool, [](const BatchVisitor&) { FAIL(); }, {models::seven_classes()});
  EXPECT_EQ(loop.step({}).next.size(), 1U);
}

TEST_F(Loops, AutoFindsEveryClassOfTheReaderInItsFirstLabels) {
  reports = test::invented(600);
  pool = Pool(source_of(reports), test::reader(), 1);
  std::set<Label> offered;
  for (const PoolIndex i : make().step({.count = 12}).next)
    offered.insert(pool[i].features.read_as);
  EXPECT_EQ(offered.size(), all_labels.size());
}

TEST_F(Loops, ARoundDependsOnlyOnItsRequest) {
  for (const std::string_view strategy : {"auto", "word-similarity", "similarity-margin"}) {
    Loop used = make("svm", strategy);
    Request request{.labels = first_labels(30), .count = 20};
    used.step(request);
    request.labels.resize(25);
    request.labels[3].label = (request.labels[3].label + 1) % 7;
    EXPECT_EQ(used.step(request).next, make("svm", strategy).step(request).next) << strategy;
  }
}

TEST_F(Loops, CombinationsWorkOnDenseVectors) {
  const Request request{.labels = first_labels(20), .count = 10};
  EXPECT_NE(make("svm", "similarity-entropy", "word2vec").step(request).next,
            make("svm", "similarity-entropy", "tf").step(request).next);
}

TEST_F(Loops, LearnsFromLastLabelsButNotFromHeldOutOrUnreadReports) {
  const Round round = make("svm").step({{{0, 1}, {1, 2}, {0, 3}, {2, 4}, {blank, 5}}, {2}});
  EXPECT_THAT(round.class_counts, ElementsAre(0, 0, 1, 1, 0, 0, 0));
  EXPECT_THAT(round.predictions.classes, Not(Contains(4)));
}

TEST_F(Loops, MeasuresWhatTheLatestLabelsChanged) {
  Loop loop = make("svm");
  EXPECT_FALSE(loop.step({first_labels(look_back)}).change);
  const Round early = loop.step({first_labels(10)});
  const Round late = loop.step({first_labels(10 + look_back)});
  const Change expected = compare(early.predictions.classes, late.predictions.classes);
  EXPECT_GT(expected.changed, 0U);
  EXPECT_EQ(late.change.value().changed, expected.changed);
}

TEST_F(Loops, RefusesWhatIsOutOfRangeOrUnknown) {
  EXPECT_THROW(make().step({{{120, 0}}}), std::out_of_range);
  EXPECT_THROW(make().step({{{0, 7}}}), std::out_of_range);
  EXPECT_THROW(make().step({.excluded = {120}}), std::out_of_range);
  EXPECT_THROW((void)make("forest"), UsageError);
  EXPECT_THROW((void)make("rf", "best"), UsageError);
  EXPECT_THROW((void)make("hybrid", "auto", "tf"), UsageError);
}

TEST(HeldOutSample, CoversTheTruthAboutAModelThatChoseItsOwnLabels) {
  const std::vector<Report> reports = test::invented(800);
  const Pool pool(source_of(reports), test::reader(), 1);
  const std::vector<Stratum> strata = test::reader_strata(pool);
  std::vector<ClassIndex> truths(pool.size());
  std::ranges::transform(reports, truths.begin(), test::class_of);
  // Where a stratum is all of one class, no sample can miss the truth.
  for (PoolIndex i = 0; i < truths.size(); i += 5) truths[i] = truths[i] == 0 ? 1 : 0;
  Loop loop(pool, source_of(reports),
            {models::seven_classes(), parse_learner("svm"), StrategyKind::margin});

  constexpr int runs = 500;
  std::vector<int> covered(2);
  for (int seed = 0; seed < runs; ++seed) {
    Request request{.held_out = draw_validation_sample(strata, 150, seed), .count = 30};
    for (const PoolIndex i : loop.step(request).next) request.labels.push_back({i, truths[i]});
    const std::vector<Predicted> predicted = loop.step(request).predictions.classes;
    double right = 0;
    double missed = 0;
    for (PoolIndex i = 0; i < pool.size(); ++i) {
      right += predicted[i] == truths[i] ? 1 : 0;
      missed += predicted[i] == 0U && truths[i] != 0 ? 1 : 0;
    }
    std::vector<Labelled> sample;
    sample.reserve(request.held_out.size());
    for (const PoolIndex i : request.held_out) sample.push_back({i, truths[i]});
    const Estimates found = estimate({strata, predicted, sample, all_labels.size(), 0});
    const auto holds = [](const metrics::Score& score, double truth) {
      return score->low <= truth && truth <= score->high ? 1 : 0;
    };
    covered[0] += holds(found.accuracy, right / static_cast<double>(pool.size()));
    covered[1] += holds(found.missed, missed);
  }
  RecordProperty("covered", testing::PrintToString(covered));
  for (const int count : covered) EXPECT_NEAR(count, 0.96 * runs, 0.03 * runs);
}

TEST(EmptyPool, OffersNothing) {
  const Pool pool(source_of({}), test::reader(), 1);
  for (const std::string_view strategy : strategy_names) {
    Loop loop(pool, source_of({}), {models::seven_classes(), {}, parse_strategy(strategy)});
    EXPECT_TRUE(loop.step({}).next.empty());
  }
}

}  // namespace
}  // namespace clotscan::active
