// Rates, their intervals and limits, and the hiding of small counts.
#include "tools/surveillance/rates.h"

#include <gmock/gmock.h>
#include <rapidcheck/gtest.h>

#include <numeric>

#include "corpora/error.h"
#include "models/metrics/poisson.h"
#include "tools/surveillance/rates_json.h"

namespace clotscan::surveillance {
namespace {

using std::chrono::local_days;
using std::chrono::months;
using testing::ElementsAre;
using testing::HasSubstr;

constexpr std::chrono::year year(2024);
constexpr Span whole_year{local_days(year / 1 / 1), local_days(year / 12 / 31)};
const Extent settled{whole_year, whole_year, local_days(std::chrono::year(2026) / 1 / 1)};

struct MonthOfCare {
  std::uint64_t admissions = 0;
  int episodes = 0;
};

// From January on. All the admissions have codes, and all the episodes are hospital-onset.
Rates rates_of(const std::vector<MonthOfCare>& care, const Extent& extent = settled,
               std::optional<Origins> origins = {}) {
  Month month = year / 1;
  RateCounter counter(
      {.from = month, .to = month + months(static_cast<int>(care.size()) - 1), .origins = origins},
      extent, {});
  for (const auto& [admissions, episodes] : care) {
    counter.add(StayGroup{.month = month, .has_codes = true, .count = admissions});
    for (int i = 0; i < episodes; ++i) {
      counter.add(EpisodeFacts{month, "", Label::pe_only, Origin::hospital_onset, Coding::missed});
    }
    month += months(1);
  }
  return std::move(counter).finish();
}

std::string coverage_of(const Rates& rates) {
  std::string initials;
  for (const MonthlyRate& one : rates.months) initials += name(one.coverage).front();
  return initials;
}

// SciPy: chi2.ppf(0.025, 2 * k) / 2 and chi2.ppf(0.975, 2 * k + 2) / 2.
TEST(Poisson, IntervalsAreGarwoods) {
  for (const auto& [count, low, high] :
       std::vector<metrics::Estimate>{{0, 0, 3.6888794541139354},
                                      {1, 0.025317807984289876, 5.571643390938898},
                                      {2, 0.24220927854396496, 7.22468766772396},
                                      {10, 4.7953886961324335, 18.39035604201778},
                                      {100, 81.36399125092314, 121.62679379242638},
                                      {60000, 59520.85668619871, 60482.041618160685}}) {
    const metrics::Estimate found = metrics::poisson_interval(static_cast<std::uint64_t>(count));
    EXPECT_NEAR(found.low, low, 1e-9 * low);
    EXPECT_NEAR(found.high, high, 1e-9 * high);
  }
}

// SciPy: poisson.ppf(0.00135, mean) and poisson.ppf(0.99865, mean).
TEST(Poisson, QuantilesAreSciPys) {
  for (const auto& [mean, low, high] :
       std::vector<std::tuple<double, int, int>>{{0, 0, 0},
                                                 {0.1, 0, 2},
                                                 {1, 0, 5},
                                                 {2, 0, 7},
                                                 {6.7, 1, 16},
                                                 {100, 71, 131},
                                                 {5000, 4789, 5213}}) {
    EXPECT_EQ(metrics::poisson_quantile(mean, 0.00135), low) << mean;
    EXPECT_EQ(metrics::poisson_quantile(mean, 0.99865), high) << mean;
  }
}

TEST(Rates, AMonthWithoutAdmissionsHasNoRateAndKeepsItsEpisodes) {
  const Rates rates = rates_of({{500, 1}, {0, 2}, {500, 3}});
  const MonthlyRate& empty = rates.months.at(1);
  EXPECT_EQ(empty.counts.episodes, 2);
  EXPECT_FALSE(empty.counts.rate() || empty.counts.codes_rate() || empty.limits);
  EXPECT_EQ(rates.total.rate().value().value, 6);
  EXPECT_EQ(rates.centre, 4);
}

// With 2 expected, three standard deviations end at 6.2, and would call 7 a signal.
TEST(Rates, LimitsAreExactAtLowCounts) {
  const Rates rates = rates_of({{1000, 7}, {1000, 0}, {1000, 0}, {1000, 1}});
  EXPECT_EQ(rates.months[0].limits.value().high, 7);
  EXPECT_EQ(rates.months[0].signal, Signal::none);
  EXPECT_EQ(rates_of({{1000, 8}, {1000, 0}, {1000, 0}, {1000, 0}}).months[0].signal, Signal::high);
}

TEST(Rates, LimitsFollowEachMonthsAdmissions) {
  const Rates rates = rates_of({{1000, 1}, {1000, 19}, {10000, 100}});
  EXPECT_EQ(rates.months[0].limits.value().low, 2);
  EXPECT_EQ(rates.months[0].signal, Signal::low);
  EXPECT_DOUBLE_EQ(rates.months[2].limits.value().low, 7.1);
  EXPECT_DOUBLE_EQ(rates.months[2].limits.value().high, 13.1);
}

TEST(Rates, UnfinishedMonthsAreNotJudgedAndLeaveTheCentreAlone) {
  Extent extent = settled;
  extent.reports = Span{local_days(year / 2 / 20), local_days(year / 5 / 2)};
  const Rates rates =
      rates_of({{1000, 0}, {1000, 5}, {1000, 30}, {1000, 30}, {1000, 1}, {1000, 0}}, extent);
  EXPECT_EQ(coverage_of(rates), "neccin");
  EXPECT_EQ(rates.centre, 30);
  for (const MonthlyRate& one : rates.months) EXPECT_EQ(one.signal, Signal::none);

  extent = {whole_year, whole_year, local_days(year / 2 / 29)};
  EXPECT_EQ(coverage_of(rates_of({{1, 0}, {1, 0}}, extent)), "ci");
}

TEST(Rates, AnOriginThatNeedsEarlierDischargesStartsOnceTheyAreOnRecord) {
  const std::vector<MonthOfCare> care(5, {100, 1});
  EXPECT_EQ(coverage_of(rates_of(care, settled, Origins::acquired())), "eeecc");
  EXPECT_EQ(coverage_of(rates_of(care, settled, Origin::hospital_onset)), "ccccc");
}

TEST(Rates, AdmissionsThatAwaitTheirCodesDoNotLowerTheRateByCodes) {
  const Counts partly{.admissions = 1000, .with_codes = 500, .by_codes = 5};
  EXPECT_EQ(partly.code_cover(), CodeCover::partial);
  EXPECT_EQ(partly.codes_rate().value().value, 10);
  EXPECT_FALSE((Counts{.admissions = 1000, .with_codes = 499, .by_codes = 5}.codes_rate()));
}

TEST(Rates, CodesWithoutFlagsGiveATotalAndNoRateByOrigin) {
  RateCounter counter({.from = year / 1, .to = year / 1}, settled, {});
  counter.add(StayGroup{year / 1, "", true, Label::pe_only, Origin::unplaced, 10});
  const Rates rates = std::move(counter).finish();
  EXPECT_EQ(rates.total.codes_rate().value().value, 1000);
  EXPECT_EQ(rates.origins.at(Origin::hospital_onset).code_cover(), CodeCover::incomparable);
  EXPECT_FALSE(rates.acquired.codes_rate());
}

TEST(Rates, CenturiesOfMonthsAreRefused) {
  EXPECT_THROW(RateCounter({.from = year / 1, .to = std::chrono::year(2224) / 1}, settled, {}),
               UsageError);
}

TEST(SmallCells, OneIsNotLeftToBeSubtractedFromTheTotal) {
  const auto hidden = [](const std::vector<std::uint64_t>& counts) {
    return cells_to_hide(counts, 5);
  };
  EXPECT_THAT(hidden({9, 0, 2, 6}), ElementsAre(false, false, true, true));
  EXPECT_THAT(hidden({9, 3, 2, 6}), ElementsAre(false, true, true, false));
  EXPECT_THAT(hidden({1, 1, 1, 1, 1, 8}), testing::Each(true));
  EXPECT_THAT(hidden({5, 0}), ElementsAre(false, false));
}

RC_GTEST_PROP(SmallCells, NeitherACellNorTheRestOfTheTotalIsSmall, ()) {
  const auto counts =
      *rc::gen::container<std::vector<std::uint64_t>>(rc::gen::inRange<std::uint64_t>(0, 30));
  const std::vector<bool> hidden = cells_to_hide(counts, 5);
  const std::uint64_t total = std::reduce(counts.begin(), counts.end());
  std::uint64_t rest = total;
  for (std::size_t i = 0; i < counts.size(); ++i) {
    if (hidden[i]) continue;
    RC_ASSERT(counts[i] == 0U || counts[i] >= 5U);
    rest -= counts[i];
  }
  RC_ASSERT(rest == 0U || rest >= 5U || rest == total);
}

TEST(SmallCells, AHiddenCountTakesItsRateWithIt) {
  const Rates rates = rates_of({{1000, 2}, {1000, 10}, {1000, 20}});
  EXPECT_THAT(rates_json(rates, {}), HasSubstr(R"("2024-01","admissions":1000,"episodes":2,)"));
  const std::string json = rates_json(rates, {}, 5);
  EXPECT_THAT(json, HasSubstr(R"("2024-01","admissions":1000,"episodes":null,"rate":null)"));
  EXPECT_THAT(json, HasSubstr(R"("2024-02","admissions":1000,"episodes":null,"rate":null)"));
  EXPECT_THAT(json, HasSubstr(R"("2024-03","admissions":1000,"episodes":20,)"));
  EXPECT_THAT(json, HasSubstr(R"("centre":11,)"));
}

}  // namespace
}  // namespace clotscan::surveillance
