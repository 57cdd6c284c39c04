// The validation sample, its intervals, and the advice that follows from them.
#include <gmock/gmock.h>
#include <rapidcheck/gtest.h>

#include <set>

#include "active_learning/stopping/advice.h"
#include "active_learning/stopping/stratified_total.h"
#include "tests/active_learning/reports.h"

namespace clotscan::active {
namespace {

using metrics::Estimate;
using testing::ElementsAre;

TEST(Stability, KappaAgreesWithScikitLearn) {
  const std::vector<Predicted> before{0, 0, 0, 0, 0, 0, 1, 1, 2, 2, std::nullopt};
  const std::vector<Predicted> after{0, 0, 0, 0, 0, 1, 1, 1, 2, 0, std::nullopt};
  const Change change = compare(before, after);
  EXPECT_EQ(change.compared, 10U);
  EXPECT_EQ(change.changed, 2U);
  EXPECT_NEAR(change.kappa, 0.6428571428571428, 1e-12);
}

TEST(Stability, OneClassForEverythingIsNoAgreement) {
  const std::vector<Predicted> all_alike(100, 0);
  EXPECT_EQ(compare(all_alike, all_alike).kappa, 0);
}

TEST(ValidationSample, StrataAreTheReadersClassesWithDoubtAndUnreadTextApart) {
  const auto reports = test::with_texts({"No pulmonary embolism.", "Acute pulmonary embolism.",
                                         "Pulmonary embolism cannot be excluded.", ""});
  EXPECT_THAT(test::reader_strata(Pool(source_of(reports), test::reader(), 1)),
              ElementsAre(0, 1, flagged_negative, unreadable));
}

TEST(ValidationSample, StrataGetPlacesByTheRootsOfTheirSizes) {
  std::vector<Stratum> strata(8100, 0);
  strata.resize(8200, 1);
  const auto sample = draw_validation_sample(strata, 100, 1);
  EXPECT_EQ(std::ranges::count_if(sample, [](PoolIndex i) { return i >= 8100; }), 10);
}

RC_GTEST_PROP(ValidationSample, GrowsAtItsEndAndRepeatsNothing,
              (const std::vector<Stratum>& strata, std::uint64_t seed, std::uint8_t count)) {
  std::vector<PoolIndex> all = draw_validation_sample(strata, strata.size() + 5, seed);
  RC_ASSERT(all.size() == strata.size());
  RC_ASSERT(std::set(all.begin(), all.end()).size() == strata.size());
  all.resize(std::min<std::size_t>(count, all.size()));
  RC_ASSERT(draw_validation_sample(strata, count, seed) == all);
}

TEST(StratifiedTotal, OneLargePartGivesWilsonsInterval) {
  const Estimate total = stratified_total(std::vector<SampledPart>{{1'000'000'000, {6, 10}}});
  EXPECT_NEAR(total.low / 1e9, 0.3127, 1e-4);
  EXPECT_NEAR(total.high / 1e9, 0.8318, 1e-4);
}

TEST(StratifiedTotal, ACensusIsExactAndAPartWithNoSampleIsUnknown) {
  const Estimate total = stratified_total(std::vector<SampledPart>{{10, {4, 10}}, {5, {}}});
  EXPECT_THAT((std::vector{total.low, total.value, total.high}), ElementsAre(4, 6, 9));
}

// An archive whose truth is known. Class 0 is negative.
struct Archive {
  std::vector<Stratum> strata;
  std::vector<Predicted> predicted;
  std::vector<ClassIndex> truths;

  Archive& add(std::size_t count, Stratum stratum, Predicted prediction, ClassIndex truth) {
    strata.insert(strata.end(), count, stratum);
    predicted.insert(predicted.end(), count, prediction);
    truths.insert(truths.end(), count, truth);
    return *this;
  }

  [[nodiscard]] Estimates check(const std::vector<PoolIndex>& reports) const {
    std::vector<Labelled> sample;
    sample.reserve(reports.size());
    for (const PoolIndex i : reports) sample.push_back({i, truths[i]});
    return estimate({strata, predicted, sample, 3, 0});
  }
};

TEST(Estimates, WeighEachStratumByItsSizeAndNotByItsSample) {
  const Archive archive = Archive().add(810, 0, 0, 0).add(90, 0, 0, 1).add(100, 1, 1, 1);
  // One miss in the 10 that stand for 900, and 10 right that stand for 100.
  const Estimates found = archive.check(
      {0, 1, 2, 3, 4, 5, 6, 7, 8, 810, 900, 901, 902, 903, 904, 905, 906, 907, 908, 909});
  EXPECT_DOUBLE_EQ(found.accuracy->value, 0.91);
  EXPECT_DOUBLE_EQ(found.prevalence->value, 0.19);
  EXPECT_DOUBLE_EQ(found.class_shares[0]->value, 0.81);
  EXPECT_DOUBLE_EQ(found.missed->value, 90);
}

TEST(Estimates, AnUnreadReportIsAnErrorButNoMiss) {
  const Estimates found = Archive().add(1, 0, 0, 0).add(1, unreadable, {}, 1).check({0, 1});
  EXPECT_EQ(found.accuracy->value, 0.5);
  EXPECT_EQ(found.missed->high, 0);
}

TEST(Estimates, NeedASampleWithEachReportOnce) {
  const Archive archive = Archive().add(5, 0, 0, 0);
  EXPECT_FALSE(archive.check({}).accuracy);
  EXPECT_THROW((void)archive.check({1, 1}), std::invalid_argument);
  EXPECT_THROW((void)estimate({archive.strata, archive.predicted, std::vector<Labelled>{{5, 0}}}),
               std::out_of_range);
}

struct Design {
  const char* name;
  std::size_t negatives;
  std::size_t missed;  // Among them; 10 more are flagged.
  bool stratified;
  std::size_t sample;
};

class Coverage : public testing::TestWithParam<Design> {};

TEST_P(Coverage, IntervalsHoldTheTruthInAbout95PercentOfSamples) {
  const Design& design = GetParam();
  Archive archive;
  archive.add(design.negatives - design.missed, 0, 0, 0).add(design.missed, 0, 0, 1);
  archive.add(40, flagged_negative, 0, 0).add(10, flagged_negative, 0, 2);
  archive.add(90, 1, 1, 1).add(10, 1, 1, 0).add(40, 2, 2, 2).add(10, 2, 2, 1);
  if (!design.stratified) std::ranges::fill(archive.strata, 0);
  const auto size = static_cast<double>(archive.truths.size());
  const auto missed = static_cast<double>(design.missed + 10);

  constexpr int runs = 1000;
  std::vector<double> covered(3);
  double mean_missed = 0;
  for (int seed = 0; seed < runs; ++seed) {
    const Estimates found =
        archive.check(draw_validation_sample(archive.strata, design.sample, seed));
    const auto holds = [](const metrics::Score& score, double truth) {
      return score->low <= truth && truth <= score->high ? 1.0 / runs : 0;
    };
    covered[0] += holds(found.accuracy, 1 - (missed + 20) / size);
    covered[1] += holds(found.prevalence, (missed + 140) / size);
    covered[2] += holds(found.missed, missed);
    mean_missed += found.missed->value / runs;
  }
  RecordProperty("covered", testing::PrintToString(covered));
  // The standard error of a coverage is 0.007.
  EXPECT_THAT(covered, testing::Each(testing::AllOf(testing::Ge(0.93), testing::Le(0.985))));
  EXPECT_NEAR(mean_missed / missed, 1, 0.08);
}

INSTANTIATE_TEST_SUITE_P(Designs, Coverage,
                         testing::Values(Design{"Random", 1800, 60, false, 200},
                                         Design{"Stratified", 1800, 60, true, 200},
                                         Design{"RareMisses", 4800, 15, true, 300},
                                         Design{"SmallSample", 800, 80, true, 50},
                                         Design{"HalfTheArchive", 600, 30, true, 400}),
                         [](const auto& design) { return design.param.name; });

Advice advice_for(std::vector<std::size_t> counts, double kappa, Estimate missed) {
  return advise(counts, Change{.kappa = kappa},
                {.positives = Estimate{1000, 900, 1100}, .missed = missed});
}

TEST(Advice, IsToStopOnlyWhenBothQuestionsAllowIt) {
  EXPECT_TRUE(advice_for({50, 50}, 0.995, {20, 5, 99}).stop());

  const Advice changing = advice_for({50, 50}, 0.98, {20, 5, 99});
  EXPECT_EQ(name(changing.stability), "changing");
  EXPECT_EQ(name(changing.misses), "few");
  EXPECT_FALSE(changing.stop());

  const Advice uncertain = advice_for({50, 50}, 1, {0, 0, 101});
  EXPECT_EQ(name(uncertain.stability), "settled");
  EXPECT_EQ(name(uncertain.misses), "uncertain");
  EXPECT_FALSE(uncertain.stop());

  EXPECT_EQ(name(advice_for({50, 50}, 1, {200, 101, 400}).misses), "too_many");
}

TEST(Advice, IsNeverToStopOnOneClassOrWithNoEvidence) {
  EXPECT_EQ(name(advice_for({500, 0}, 1, {0, 0, 1}).stability), "one_class");
  const Advice blind = advise(std::vector<std::size_t>{5, 5}, std::nullopt, {});
  EXPECT_EQ(name(blind.stability), "too_few_labels");
  EXPECT_EQ(name(blind.misses), "unmeasured");
}

}  // namespace
}  // namespace clotscan::active
