// The clinical scores, and the early-warning model's features and times of prediction.
#include <gmock/gmock.h>
#include <rapidcheck/gtest.h>

#include <cmath>

#include "models/risk/warning/training_table.h"

namespace clotscan::risk::warning {
namespace {

using namespace std::chrono;
using testing::ElementsAre;
using testing::Pair;

const ClinicalScore& score_named(std::string_view name) {
  return *std::ranges::find(clinical_scores(), name, &ClinicalScore::name);
}

ScoreRange with_only(std::string_view name, ScoreItems items) {
  for (const std::string_view item : score_named(name).items()) items.emplace(item, 0);
  return score_named(name).score(items);
}

TEST(ClinicalScores, SpanTheirPublishedRangesWhenNothingIsKnown) {
  EXPECT_EQ(score_named("IMPROVE").score({}), (ScoreRange{0, 12}));
  EXPECT_EQ(score_named("IMPROVEDD").score({}), (ScoreRange{0, 14}));
  EXPECT_EQ(score_named("Wells").score({}), (ScoreRange{-2, 9}));
  EXPECT_EQ(score_named("Padua").score({}), (ScoreRange{0, 20}));
}

TEST(ClinicalScores, AddUpWorkedPatients) {
  EXPECT_EQ(with_only("IMPROVE", {{"age", 60.5}, {"previous_vte", 1}}).exact(), 3);
  EXPECT_EQ(with_only("IMPROVEDD", {{"age", 61}, {"d_dimer_times_limit", 2}}).exact(), 3);
  EXPECT_EQ(
      with_only("Wells", {{"leg_paralysis", 1}, {"plaster_cast", 1}, {"other_diagnosis_likely", 1}})
          .exact(),
      -1);
  EXPECT_EQ(with_only("Padua", {{"age", 70}, {"bmi", 30}, {"active_cancer", 1}}).exact(), 5);
  EXPECT_EQ(with_only("Caprini", {{"age", 75}, {"bmi", 25}, {"leg_arthroplasty", 1}}).exact(), 8);
  EXPECT_EQ(with_only("Caprini", {{"age", 74}, {"bmi", 25.1}}).exact(), 3);
  EXPECT_EQ(score_item_of("Prior VTE"), "previous_vte");
}

TEST(ClinicalScores, AnUnknownItemIsNotAZero) {
  const ScoreRange range = with_only("IMPROVE", {{"icu_stay", 1}, {"active_cancer", NAN}});
  EXPECT_EQ(range, (ScoreRange{1, 3}));
  EXPECT_EQ(improve_score().at_risk(range), std::nullopt);
  EXPECT_EQ(improve_score().at_risk(improve_score().score({{"previous_vte", 1}})), true);
}

constexpr local_seconds admission = local_days(2025y / January / 6) + 9h;

Time at(double hours) { return {admission + seconds(std::llround(hours * hour)), true}; }

Stay stay_of(std::size_t number, double hours_to_discharge, std::optional<double> onset = {}) {
  return {.encounter = {.id = std::to_string(number),
                        .patient_id = "p",
                        .admitted = at(0),
                        .discharged = at(hours_to_discharge)},
          .event = onset.has_value(),
          .onset = onset ? std::optional(at(*onset)) : std::nullopt};
}

Measurement measured(double hours, std::string_view name, double value,
                     std::string_view unit = "") {
  return {.encounter_id = "0", .time = at(hours), .name = name, .value = value, .unit = unit};
}

// The features of one stay at hour 30 that are not missing.
std::map<std::string, float> features(const std::vector<Measurement>& measurements,
                                      const std::vector<DrugOrder>& orders = {},
                                      const TableSettings& settings = {}, bool keep_all = false) {
  static const DrugRules rules;
  Charts charts({stay_of(0, 200)});
  const Samples samples = at_fixed_hour(charts.stays(), 30);
  if (!keep_all) keep_for({&samples, 1}, Layout{settings.carry_hours}.reach(), charts);
  for (const DrugOrder& order : orders) charts.add(order, rules);
  for (const Measurement& measurement : measurements) charts.add(measurement);
  charts.finish();
  const FeatureTable table = training_table(charts, samples, settings).table;
  std::map<std::string, float> found;
  for (std::size_t column = 0; table.values.rows() > 0 && column < table.features.size();
       ++column) {
    const float value = table.values.row(0).values[column];
    if (!std::isnan(value)) found[table.features[column].name] = value;
  }
  return found;
}

TEST(HourlyFeatures, AreTheLastValueOfEachHourAndTheChangesBetweenThem) {
  EXPECT_THAT(
      features({measured(30, "HR", 100), measured(29.5, "Pulse", 95), measured(29, "HR", 90),
                measured(27.5, "HR", 70), measured(30.01, "HR", 55)}),
      ElementsAre(Pair("heart_rate", 100), Pair("heart_rate_1h_ago", 90),
                  Pair("heart_rate_2h_ago", 70), Pair("heart_rate_change", 10),
                  Pair("heart_rate_change_1h_ago", 20)));
}

TEST(HourlyFeatures, AValueHoldsForItsRolesTime) {
  const std::vector chart{measured(29.5, "Hb", 90, "g/L"), measured(28.5, "HR", 80),
                          measured(0, "Weight", 70), measured(5, "INR", 1),
                          measured(29.9, "HR", 999)};
  EXPECT_THAT(features(chart, {}, {.carry_hours = 1}),
              ElementsAre(Pair("haemoglobin", 9), Pair("haemoglobin_abnormal", 1),
                          Pair("heart_rate_1h_ago", 80), Pair("weight", 70)));
  auto carried = features(chart);
  EXPECT_EQ(carried["heart_rate"], 80);
  EXPECT_EQ(carried["inr_2h_ago"], 1);
  EXPECT_FALSE(carried.contains("inr_1h_ago"));
  EXPECT_EQ(features({measured(22, "Urine", 800), measured(23, "Urine", 160),
                      measured(30, "Urine", 80)})["urine_output"],
            30);
}

TEST(HourlyFeatures, AnUnknownMeasurementKeepsItsNameAndFlag) {
  Measurement troponin = measured(29.5, "Troponin T", 50, "ng/L");
  troponin.abnormal = true;
  EXPECT_THAT(features({troponin}),
              ElementsAre(Pair("troponin t (ng/l)", 50), Pair("troponin t (ng/l)_abnormal", 1)));
}

TEST(HourlyFeatures, AModelFindsALabThatWasUnknownWhenItWasTrained) {
  Charts charts({stay_of(0, 200)});
  charts.add(measured(29.5, "LYMPH%", 22, "%"));
  charts.finish();
  for (const Signal& signal :
       {Signal{"lymph% (%)", "", Role::vital}, Signal{"lymphocyte_percent", "%", Role::lab}}) {
    const HourlyFeatures hourly(charts, {.signals = {signal}});
    std::vector<float> row(hourly.width());
    hourly.fill(0, 30 * hour, row);
    EXPECT_EQ(row[0], 22) << signal.name;
  }
}

TEST(HourlyFeatures, WhatIsRecordedLaterOrOnlyToTheDayIsNotYetKnown) {
  Measurement late = measured(29, "INR", 3);
  late.recorded = at(31);
  Measurement today = measured(15, "Na", 120);
  today.time.has_clock = false;
  Measurement yesterday = measured(-9, "K", 4);
  yesterday.time.has_clock = false;
  auto found = features({late, today, yesterday},
                        {{.encounter_id = "0", .time = today.time, .name = "Vancomycin"},
                         {.encounter_id = "0", .time = at(29.5), .name = "Epinephrine"}});
  EXPECT_EQ(found["potassium"], 4);
  EXPECT_EQ(found["epinephrine_ordered_change"], 1);
  for (const char* name : {"inr", "sodium", "antibiotic_ordered"})
    EXPECT_FALSE(found.contains(name));
}

TEST(HourlyFeatures, AMeasurementWithoutAStayIsPlacedByItsPatientAndTime) {
  std::vector chart{measured(29.5, "Na", 140), measured(-30, "Weight", 70),
                    measured(-5, "Height", 180)};
  for (Measurement& measurement : chart) {
    measurement.encounter_id = "";
    measurement.patient_id = "p";
  }
  EXPECT_THAT(features(chart),
              ElementsAre(Pair("height", 180), Pair("sodium", 140), Pair("sodium_abnormal", 0)));
}

TEST(HourlyFeatures, DrugsThatDateTheOnsetAreNoFeatures) {
  const std::vector chart{measured(29, "HR", 80)};
  const std::vector<DrugOrder> orders{{"0", "", at(20), "Enoxaparin", 40, "mg"}};
  EXPECT_TRUE(features(chart, orders).contains("prophylaxis_ordered"));
  EXPECT_FALSE(
      features(chart, orders, {.without_study_drugs = true}).contains("prophylaxis_ordered"));
  EXPECT_EQ(features(chart, {{"0", "", at(20), "Enoxaparin", 80, "mg"}}), features(chart));
}

int drawn(int from, int to) { return *rc::gen::resize(100, rc::gen::inRange(from, to + 1)); }

RC_GTEST_PROP(HourlyFeatures, ChangingAnyLaterRecordChangesNoFeature, (bool keep_all)) {
  const auto any_at = [](int minute) {
    Measurement measurement =
        measured(minute / 60.0,
                 *rc::gen::element<std::string_view>("HR", "Glucose", "Weight", "Urine", "Own"),
                 drawn(5, 300));
    measurement.abnormal = *rc::gen::element<std::optional<bool>>(std::nullopt, true, false);
    return measurement;
  };
  std::vector chart{measured(29, "HR", 80)};
  for (int count = drawn(0, 30); count > 0; --count) chart.push_back(any_at(drawn(0, 1800)));
  const auto expected = features(chart);

  std::vector<DrugOrder> orders;
  for (int count = drawn(1, 10); count > 0; --count) {
    Measurement later = any_at(drawn(1801, 1900));
    if (const int way = drawn(0, 2); way == 1) {
      later.recorded = std::exchange(later.time, at(drawn(0, 30)));
    } else if (way == 2) {
      later.time = {floor<days>(later.time.value), false};
    }
    chart.insert(chart.begin() + drawn(0, static_cast<int>(chart.size())), later);
    orders.push_back({"0", "", later.recorded.value_or(later.time), "Vancomycin"});
  }
  RC_ASSERT(features(chart, orders, {}, keep_all) == expected);
}

// Most stays are short and onsets come late, so a time drawn within each stay would be telling.
std::vector<Stay> hospital(bool onsets_have_clocks) {
  Rng rng(3);
  const auto lasting = [&](double mean) {
    return -mean * std::log(static_cast<double>(rng.below(1'000'000) + 1) / 1e6);
  };
  std::vector<Stay> stays;
  for (std::size_t number = 0; number < 6000; ++number) {
    const double onset = 30 + lasting(140);
    Stay stay =
        number % 20 == 0 ? stay_of(number, onset + 48, onset) : stay_of(number, 10 + lasting(110));
    stay.encounter.admitted->value -= minutes(rng.below(1440));
    if (stay.onset && !onsets_have_clocks) stay.onset = Time{floor<days>(stay.onset->value), false};
    stays.push_back(stay);
  }
  return stays;
}

double auc_of_time_in_hospital(const std::vector<Stay>& stays, const Samples& samples) {
  std::array<std::vector<Elapsed>, 2> times;
  for (const auto [stay, elapsed] : samples.samples)
    times[stays[stay].event == true ? 1 : 0].push_back(elapsed);
  std::ranges::sort(times[0]);
  double below = 0;
  for (const Elapsed time : times[1]) {
    const auto equal = std::ranges::equal_range(times[0], time);
    below += static_cast<double>(equal.begin() - times[0].begin()) +
             (static_cast<double>(equal.size()) / 2);
  }
  return below / static_cast<double>(times[0].size() * times[1].size());
}

TEST(PredictionTimes, TimeInHospitalGivesNothingAway) {
  const std::vector<Stay> stays = hospital(true);
  const Samples samples = before_onset(stays, 12, Rng(1));
  EXPECT_NEAR(auc_of_time_in_hospital(stays, samples), 0.5, 0.02);
  EXPECT_GT(samples.samples.size(), 2000);
  std::size_t rows = samples.samples.size();
  for (const Exclusion& exclusion : samples.excluded) rows += exclusion.rows;
  EXPECT_EQ(rows, stays.size());
  for (const auto [number, elapsed] : samples.samples) {
    const Stay& stay = stays[number];
    const Time ahead = stay.time_at(elapsed + (12 * hour));
    ASSERT_EQ(stay.onset.value_or(ahead), ahead);
    ASSERT_LE(ahead.value, stay.encounter.discharged.value().value);
    ASSERT_GE(elapsed, 3 * hour);
  }
}

TEST(PredictionTimes, AnOnsetKnownOnlyToTheDayTrains24HoursButNot12) {
  const std::vector<Stay> stays = hospital(false);
  const Samples soon = before_onset(stays, 12, Rng(1));
  EXPECT_TRUE(soon.samples.empty());
  EXPECT_EQ(soon.excluded.front().reason, "the onset is known only to the day");
  EXPECT_EQ(soon.excluded.front().rows, 300);

  const Samples later = before_onset(stays, 24, Rng(1));
  EXPECT_NEAR(auc_of_time_in_hospital(stays, later), 0.5, 0.03);
  for (const auto [stay, elapsed] : later.samples) {
    const local_seconds time = stays[stay].time_at(elapsed).value;
    ASSERT_EQ(time, floor<days>(time)) << "the hour of the day would give the outcome away";
  }
}

TEST(PredictionTimes, TheRuleDecidesWhichOrderDatesTheOnset) {
  const auto outcomes = [](OnsetRule rule) {
    const DrugRules rules;
    Charts charts({stay_of(0, 200, 0), stay_of(1, 200, 0), stay_of(2, 200)});
    for (const DrugOrder& order : std::vector<DrugOrder>{{"0", "", at(90), "Warfarin"},
                                                         {"0", "", at(70), "Enoxaparin", 80, "mg"},
                                                         {"0", "", at(2), "Heparin flush"},
                                                         {"2", "", at(5), "Warfarin"}}) {
      charts.add(order, rules);
    }
    date_onsets_by_drugs(charts, rule);
    std::vector<std::pair<std::optional<bool>, std::optional<Time>>> found;
    for (const Stay& stay : charts.stays()) found.emplace_back(stay.event, stay.onset);
    return found;
  };
  EXPECT_THAT(outcomes(OnsetRule::treatment),
              ElementsAre(Pair(true, at(70)), Pair(true, std::nullopt), Pair(false, std::nullopt)));
  EXPECT_THAT(outcomes(OnsetRule::study),
              ElementsAre(Pair(true, at(2)), Pair(false, std::nullopt), Pair(false, std::nullopt)));
}

}  // namespace
}  // namespace clotscan::risk::warning
