#include "corpora/splits.h"

#include <gmock/gmock.h>
#include <rapidcheck/gtest.h>

#include <algorithm>
#include <numeric>
#include <set>

namespace clotscan {
namespace {

using Numbers = std::vector<std::uint32_t>;
using testing::ElementsAre;

// 70 examples of class 0, 20 of class 1 and 10 of class 2, each a group of its own.
struct Hundred {
  Hundred() {
    std::fill_n(labels.begin(), 30, 1);
    std::fill_n(labels.begin(), 10, 2);
    std::iota(groups.begin(), groups.end(), 0);
  }

  [[nodiscard]] std::vector<int> class_sizes(const std::vector<std::size_t>& places) const {
    std::vector<int> sizes(3);
    for (const std::size_t i : places) ++sizes[labels[i]];
    return sizes;
  }

  Numbers labels = Numbers(100);
  Numbers groups = Numbers(100);
};

TEST(LinkReports, FollowsChainsOfPatientsEncountersAndTexts) {
  const std::vector<Report> reports{
      {.text = "a", .patient_id = "1"},       {.text = "b", .patient_id = "2"},
      {.text = "No DVT.", .patient_id = "1"}, {.text = "no\n dvt.", .encounter_id = "9"},
      {.text = "c", .encounter_id = "9"},     {.text = "d", .encounter_id = "2"}};
  EXPECT_THAT(link_reports(reports), ElementsAre(0, 1, 0, 0, 0, 2));
}

TEST(LinkReports, TheSpellingsOfAnIdAreOneAndNullIsNone) {
  for (const auto field : {&Report::patient_id, &Report::encounter_id}) {
    std::vector<Report> reports;
    for (const char* id : {"123", "123.0", "00123", "NULL", "NULL"})
      reports.emplace_back().*field = id;
    EXPECT_THAT(link_reports(reports), ElementsAre(0, 0, 0, 1, 2));
  }
}

TEST(LinkReports, EmptyCellsLinkNothing) {
  const std::vector<Report> reports{{.patient_id = " "}, {.patient_id = " "}, {}};
  EXPECT_THAT(link_reports(reports), ElementsAre(0, 1, 2));
}

TEST(Splits, KeepEachClassAtItsShare) {
  const Hundred examples;
  Rng rng(1);
  const std::vector<Split> folds = k_fold(examples.labels, examples.groups, 5, rng);
  ASSERT_EQ(folds.size(), 5U);
  for (const Split& fold : folds) {
    EXPECT_THAT(examples.class_sizes(fold.test), ElementsAre(14, 4, 2));
  }
  const Split split = train_test_split(examples.labels, examples.groups, 0.3, rng);
  EXPECT_THAT(examples.class_sizes(split.test), ElementsAre(21, 6, 3));
  EXPECT_THAT(examples.class_sizes(split.train), ElementsAre(49, 14, 7));
}

TEST(Splits, FollowTheSeed) {
  const Hundred examples;
  const auto first_fold = [&](std::uint64_t seed) {
    Rng rng(seed);
    return k_fold(examples.labels, examples.groups, 5, rng).front().test;
  };
  EXPECT_EQ(first_fold(1), first_fold(1));
  EXPECT_NE(first_fold(1), first_fold(2));
}

RC_GTEST_PROP(Splits, TestEachExampleOnceAndNeverDivideAGroup, (std::uint64_t seed)) {
  const auto groups = *rc::gen::container<Numbers>(rc::gen::inRange(0U, 20U));
  const auto labels = *rc::gen::container<Numbers>(groups.size(), rc::gen::inRange(0U, 4U));
  const auto count = *rc::gen::inRange<std::size_t>(2, 8);
  Rng rng(seed);
  const std::vector<Split> folds = k_fold(labels, groups, count, rng);

  const std::size_t distinct = std::set(groups.begin(), groups.end()).size();
  RC_ASSERT(folds.size() == (distinct < 2 ? 0 : std::min(count, distinct)));
  std::vector<int> times_tested(groups.size());
  for (const auto& [train, test] : folds) {
    RC_ASSERT(train.size() + test.size() == groups.size());
    for (const std::size_t i : test) {
      ++times_tested[i];
      RC_ASSERT(std::ranges::none_of(train, [&](std::size_t j) { return groups[j] == groups[i]; }));
    }
  }
  RC_ASSERT(times_tested == std::vector(groups.size(), folds.empty() ? 0 : 1));
}

}  // namespace
}  // namespace clotscan
