#include <gmock/gmock.h>
#include <rapidcheck/gtest.h>

#include <cmath>
#include <functional>

#include "corpora/rng.h"
#include "models/risk/reading/scoring_table.h"
#include "models/risk/reading/training_table.h"
#include "models/risk/reading/units.h"
#include "tests/support/files.h"

namespace clotscan::risk {
namespace {

using testing::AllOf;
using testing::Contains;
using testing::ElementsAre;
using testing::Field;
using testing::FloatNear;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::IsNan;
using testing::Not;
using testing::ThrowsMessage;

TextTable text_of(std::string_view csv, DecimalMark mark = DecimalMark::unknown) {
  const test::TempFolder folder;
  return read_text_table(folder.write("t.csv", csv), {}, mark);
}

// Sixty rows, with the target y last: an event in every third.
FeatureTable table_of(std::string_view header, const std::function<std::string(int)>& cells,
                      ColumnChoices choices = {}) {
  std::string csv = fmt::format("{};y\n", header);
  for (int row = 0; row < 60; ++row) csv += fmt::format("{};{:d}\n", cells(row), row % 3 == 0);
  choices.target = "y";
  return make_training_table(text_of(csv), Outcome::event, choices);
}

std::vector<float> column(const Matrix& matrix, std::size_t index) {
  std::vector<float> values(matrix.rows());
  for (std::size_t row = 0; row < values.size(); ++row) values[row] = matrix.row(row).values[index];
  return values;
}

std::vector<std::string> names(const auto& items) {
  std::vector<std::string> all;
  all.reserve(items.size());
  for (const auto& item : items) all.push_back(item.name);
  return all;
}

auto refuses(std::string_view words) { return ThrowsMessage<InputError>(HasSubstr(words)); }

TEST(Cells, NumbersAreReadAsPeopleWriteThem) {
  for (const auto& [cell, value, unit] :
       std::vector<std::tuple<std::string, double, std::string>>{{"<0.01", 0.01, ""},
                                                                 {"≥ 20", 20, ""},
                                                                 {"13,2 g/dL", 13.2, "g/dL"},
                                                                 {"1.234,5", 1234.5, ""},
                                                                 {"1,234.5", 1234.5, ""},
                                                                 {"1 234", 1234, ""},
                                                                 {"1,234,567", 1234567, ""},
                                                                 {"−3", -3, ""},
                                                                 {"45%", 45, "%"},
                                                                 {"1.5E-3", 0.0015, ""},
                                                                 {"7.2 10^9/L H", 7.2, "10^9/L"},
                                                                 {".5", 0.5, ""}}) {
    const Quantity read = Quantity::parse(cell).value_or(Quantity{});
    EXPECT_DOUBLE_EQ(read.value, value) << cell;
    EXPECT_EQ(read.unit, unit) << cell;
  }
  for (const char* cell :
       {"", "clotted", "120/80", "50-59", "01.02.2024", "12:30", "inf", "1e99", "3+"}) {
    EXPECT_FALSE(Quantity::parse(cell)) << cell;
  }
}

RC_GTEST_PROP(Cells, ANumberSurvivesEitherDecimalMark, ()) {
  const double value = *rc::gen::inRange(-1'000'000, 1'000'000) / 100.0;
  std::string cell = fmt::format("{:.2f}", value);
  if (*rc::gen::arbitrary<bool>()) std::ranges::replace(cell, '.', ',');
  RC_ASSERT(Quantity::parse(cell).value_or(Quantity{.value = NAN}).value == value);
}

TEST(Units, ConvertOnlyWithinOneMeasure) {
  EXPECT_EQ(conversion("g/dl", "G/L"), 10);
  EXPECT_EQ(conversion("×10⁹/L", "/µL"), 1000);
  EXPECT_EQ(conversion("mmol/L", "g/L", 16.11), 16.11);
  EXPECT_EQ(conversion("mmol/L", "g/L"), std::nullopt);
  EXPECT_EQ(split_unit("Fbg_(g/L)").name, "Fbg");
  EXPECT_EQ(split_unit("hgb_g_dl").unit, "g/dl");
  EXPECT_EQ(split_unit("Vitamin D").unit, "");
}

TEST(TrainingTable, TellsTheKindsOfColumnApart) {
  const FeatureTable table =
      table_of("sampleID;Sex;Smoker;Ward;CRP;Admitted;Remark;Serial", [](int row) {
        return fmt::format("S{};{};{};{};{},5;{}/03/2024;Mrs Abbot{} fell;{}", row,
                           row % 2 == 0 ? "F" : "male", row % 4 == 0 ? "Yes" : "n",
                           row == 7      ? "Dr Rare's"
                           : row % 5 < 2 ? "ICU"
                                         : "None",
                           row % 7, 1 + (row % 28), row, 700 + row);
      });
  EXPECT_EQ(table.features, (std::vector<FeatureInfo>{
                                {"Sex", FeatureKind::category, "", {"female", "male"}},
                                {"Smoker", FeatureKind::flag},
                                {"Ward", FeatureKind::category, "", {"icu", "none", "(other)"}},
                                {"CRP", FeatureKind::number}}));
  EXPECT_THAT(names(table.left_out), ElementsAre("sampleID", "Admitted", "Remark", "Serial"));
  EXPECT_THAT(table.values.row(4).values, ElementsAre(0, 1, 1, 4.5));
}

TEST(TrainingTable, AnImpossibleValueIsMissingAndListedWithoutBeingShown) {
  const FeatureTable table = table_of("NEUT%;CRP", [](int row) {
    return fmt::format("{};{}", row == 3 ? 884.11 : 60 + (row % 7), row == 5 ? -999 : row % 11);
  });
  EXPECT_THAT(column(table.values, 0)[3], IsNan());
  EXPECT_THAT(column(table.values, 1)[5], IsNan());
  EXPECT_THAT(table.notes, Contains(AllOf(HasSubstr("NEUT%: 1 value is impossible"),
                                          HasSubstr("row 5"), Not(HasSubstr("884")))));
}

TEST(TrainingTable, MixedStatedUnitsAreConverted) {
  const FeatureTable table = table_of("Hb", [](int row) {
    return row == 0 ? "13.2 g/dL" : fmt::format("{} g/L", 120 + (row % 7));
  });
  EXPECT_EQ(table.features[0].unit, "g/L");
  EXPECT_FLOAT_EQ(column(table.values, 0)[0], 132);
}

TEST(TrainingTable, ACommaBeforeThreeDigitsNeedsEvidence) {
  const auto cells = [](std::string_view beside) {
    return [=](int row) { return fmt::format("1,{:03};{}", row % 7, beside); };
  };
  EXPECT_FLOAT_EQ(column(table_of("a;b", cells("2,5")).values, 0)[1], 1.001F);
  EXPECT_FLOAT_EQ(column(table_of("a;b", cells("2.5")).values, 0)[1], 1001);
  EXPECT_THAT([&] { table_of("a;b", cells("2")); }, refuses("--decimal"));
}

TEST(TrainingTable, AColumnThatTellsTheTargetIsLeftOutUnlessKept) {
  const auto cells = [](int row) {
    const bool event = row % 3 == 0;
    return fmt::format("{};{};{}", event ? "treated" : "watched",
                       event ? std::to_string(row % 7) : "", row % 7);
  };
  EXPECT_THAT(names(table_of("plan;clot_mm;crp", cells).features), ElementsAre("crp"));
  EXPECT_THAT(names(table_of("plan;clot_mm;crp", cells, {.kept = {"Plan"}}).features),
              ElementsAre("plan", "crp"));
}

TEST(TrainingTable, APatientsRowsShareANumberHoweverTheIdIsSpelt) {
  const FeatureTable table = table_of("MRN;crp", [](int row) {
    return fmt::format("{}{};{}", row < 30 ? "00" : "", 1 + (row % 30), row % 7);
  });
  EXPECT_EQ(table.patients[2], table.patients[32]);
  EXPECT_NE(table.patients[2], table.patients[3]);
}

TEST(TrainingTable, IdsThatRepeatTellThePatientsUnderAnyName) {
  for (const auto& [name, first] : {std::pair("Hospital No", 1), std::pair("住院号", 4'200'001)}) {
    const FeatureTable table = table_of(fmt::format("ID;Ward ID;{};crp", name), [&](int row) {
      return fmt::format("{};{};{};{}", row, row % 7, first + (37 * (row % 40)), row % 7);
    });
    EXPECT_EQ(table.patients[2], table.patients[42]);
    EXPECT_NE(table.patients[2], table.patients[9]);
    EXPECT_THAT(names(table.features), ElementsAre("crp"));
    EXPECT_THAT(table.notes, Contains(HasSubstr(fmt::format("the same {} count as one", name))));
  }
}

TEST(TrainingTable, ThePatientHasTheNamesThatItHasInOtherTables) {
  for (const char* name : {"환자번호", "등록번호", "PAT_MRN_ID"}) {
    const FeatureTable table = table_of(fmt::format("{};crp", name), [](int row) {
      return fmt::format("{};{}", 100 + (row % 58), row % 7);
    });
    EXPECT_EQ(table.patients[1], table.patients[59]) << name;
    EXPECT_THAT(names(table.features), ElementsAre("crp")) << name;
  }
}

TEST(TrainingTable, WhatIsNamedAsLaterOrAsABirthDateIsNoFeature) {
  const auto cells = [](int row) {
    return fmt::format("{0};{0};{0};{1}", row % 7, 25'000 + (row % 50));
  };
  constexpr std::string_view header = "LOS (days);CRP at discharge;prior_discharges;DOB";
  EXPECT_THAT(names(table_of(header, cells).features), ElementsAre("prior_discharges"));
  EXPECT_THAT(names(table_of(header, cells, {.kept = {"LOS"}}).features), Contains("LOS (days)"));
}

TEST(TrainingTable, ATargetThatIsNotYesOrNoNeedsItsPositiveValue) {
  const TextTable text = text_of("crp,y\n1,1\n2,2\n3,\n");
  EXPECT_THAT([&] { make_training_table(text, Outcome::event, {.target = "y"}); },
              refuses("row 3"));
  const FeatureTable table =
      make_training_table(text, Outcome::event, {.target = "y", .positive = "2"});
  EXPECT_THAT(table.targets, ElementsAre(0, 1));
  EXPECT_THAT(table.excluded, ElementsAre(Field(&Exclusion::rows, 1)));
}

TEST(TrainingTable, SaysWhenSeveralValuesCountAsNoEvent) {
  EXPECT_THAT(make_training_table(text_of("crp,y\n1,1\n2,2\n3,9\n"), Outcome::event,
                                  {.target = "y", .positive = "2"})
                  .notes,
              Contains(HasSubstr("2 different values of y")));
}

TEST(TrainingTable, ACodeForAMissingDay1ScoreGivesNoTarget) {
  const TextTable text = text_of("Day 1 score,Discharge score\n8,2\n999,3\n4,2\n");
  EXPECT_THAT(make_training_table(text, Outcome::amount, {}).targets, ElementsAre(75, 50));
}

TEST(TrainingTable, ImprovementIsThePercentageFallOfTheScore) {
  const FeatureTable table = make_training_table(
      text_of("Day 1 score,Discharge "
              "score,Admitted\n8,2,2021-03-01\n0,0,2021-04-01\n4,6,2022-01-05\n5,,2022-02-01\n"),
      Outcome::amount, {});
  EXPECT_THAT(table.targets, ElementsAre(75, -50));
  EXPECT_THAT(table.years, ElementsAre(2021, 2022));
  EXPECT_THAT(names(table.features), ElementsAre("Day 1 score"));
  EXPECT_EQ(table.excluded.size(), 2);
}

TEST(TrainingTable, ALaterScoreIsFoundUnderAnyName) {
  std::string csv = "s1,s2,ipr\n";
  Rng rng(1);
  for (int row = 0; row < 60; ++row) {
    const auto first = static_cast<double>(4 + rng.below(9));
    const auto last = static_cast<double>(rng.below(5));
    csv += fmt::format("{},{},{:.1f}\n", first, last, 100 * (first - last) / first);
  }
  EXPECT_THAT(names(make_training_table(text_of(csv), Outcome::amount, {.target = "ipr"}).features),
              ElementsAre("s1"));
}

TEST(TrainingTable, AnUnknownItemGivesNoClinicalScore) {
  const FeatureTable table = table_of(
      "age;Prior VTE;thrombophilia;leg_paralysis;active_cancer;immobile_7_days;ICU", [](int row) {
        return fmt::format("{};{};no;no;yes;no;no", 61 + (row % 7), row == 1 ? "" : "yes");
      });
  ASSERT_THAT(names(table.baselines), Contains("IMPROVE"));
  EXPECT_EQ(table.baselines[0].points[0], 1 + 3 + 2);
  EXPECT_THAT(table.baselines[0].points[1], IsNan());
  EXPECT_THAT(table_of("age", [](int row) { return std::to_string(50 + (row % 20)); }).baselines,
              IsEmpty());
}

TEST(TrainingTable, OnlyZeroAndOneAreAnItemsCodes) {
  const auto points = [](std::string_view first, std::string_view second) {
    return table_of("age (months);prior_vte;thrombophilia;leg_paralysis;active_cancer",
                    [&](int row) {
                      return fmt::format("{};{};no;no;no", 600 + (row % 7),
                                         row == 0       ? first
                                         : row % 2 == 0 ? second
                                                        : "1");
                    })
        .baselines.at(0)
        .points;
  };
  EXPECT_THAT(std::span<const double>(points("9", "0")).first(3), ElementsAre(IsNan(), 3, 0));
  EXPECT_THAT(points("2", "2"), testing::Each(IsNan()));
  EXPECT_THAT(points("9", "2"), testing::Each(IsNan()));
}

TEST(TrainingTable, AScoreThatIsDroppedIsStillCompared) {
  const FeatureTable table =
      table_of("Padua total;crp", [](int row) { return fmt::format("{0};{0}", row % 7); },
               {.dropped = {"Padua total"}});
  EXPECT_THAT(names(table.features), ElementsAre("crp"));
  ASSERT_THAT(names(table.baselines), ElementsAre("Padua"));
  EXPECT_EQ(table.baselines[0].points[5], 5);
}

ScoringTable scoring(std::string_view csv) {
  const std::vector<Input> inputs{{{"HGB", FeatureKind::number, "g/L"}, 70, 125, 170, 15, 280},
                                  {{"HCT", FeatureKind::number, "%"}, 20, 38, 50, 4, 80}};
  return make_scoring_table(text_of(csv), inputs);
}

TEST(ScoringTable, FindsColumnsByTheirUsualNamesAndConvertsStatedUnits) {
  const ScoringTable table = scoring("Haematocrit (L/L),other,Hb [g/dL]\n0.4,x,13\n0.35,y,131\n");
  EXPECT_THAT(table.rows.row(0).values, ElementsAre(FloatNear(130, 1e-4), FloatNear(40, 1e-4)));
  EXPECT_THAT(table.rows.row(1).values[0], IsNan());
  EXPECT_THAT(table.row_notes, ElementsAre("", "Hb [g/dL] is impossible"));
}

TEST(ScoringTable, TakesUnitsFromARowUnderTheHeaderAndReadsFullWidthDigits) {
  const ScoringTable table = scoring("HGB,HCT\ng/dL,(%)\n１３．５,40\n");
  ASSERT_EQ(table.rows.rows(), 1);
  EXPECT_THAT(table.rows.row(0).values, ElementsAre(135, 40));
}

TEST(ScoringTable, RefusesAnotherScaleEvenInOneRow) {
  EXPECT_THAT([] { scoring("HGB,HCT\n13.1,40\n"); }, refuses("\"HGB (g/dL)\""));
  EXPECT_THAT([] { scoring("HGB,HCT\n131,0.4\n"); }, refuses("HCT is not on the scale"));
  EXPECT_THAT([] { scoring("HGB (fL),HCT\n131,40\n"); }, refuses("a number in g/L"));
  EXPECT_EQ(scoring("HGB,HCT\n55,17\n").rows.rows(), 1);
}

// Thirty rows of one column, from `first` upwards.
ScoringTable cohort(const Input& input, std::string_view header, double first, double step) {
  std::string csv = fmt::format("{},other\n", header);
  for (int row = 0; row < 30; ++row) csv += fmt::format("{:.2f},x\n", first + (step * row));
  return make_scoring_table(text_of(csv), {&input, 1});
}

TEST(ScoringTable, RefusesATenthOfASkewedQuantityUnlessItsUnitIsStated) {
  Input crp{{"CRP", FeatureKind::number, "mg/L"}, 1, 20, 300, -300, 600};
  EXPECT_THAT(cohort(crp, "CRP", 5, 1).notes, IsEmpty());
  EXPECT_THAT([&] { cohort(crp, "CRP", 0.5, 0.1); }, refuses("CRP (UNIT)"));
  EXPECT_EQ(cohort(crp, "CRP (mg/L)", 0.5, 0.1).rows.rows(), 30);
  crp.feature.unit = "";
  EXPECT_THAT([&] { cohort(crp, "CRP (mg/dL)", 0.5, 0.1); }, refuses("train again"));
  EXPECT_THAT(cohort(crp, "CRP (mg/L)", 5, 1).notes, ElementsAre(HasSubstr("not converted")));
}

TEST(ScoringTable, WarnsOfHaemoglobinThatCouldBeInMillimoles) {
  const Input hgb{{"HGB", FeatureKind::number, "g/dL"}, 7, 12.5, 17, 1.5, 28};
  EXPECT_THAT(cohort(hgb, "Hb", 6.5, 0.1).notes, ElementsAre(HasSubstr("Check its unit")));
}

TEST(ScoringTable, ReadsSexInAnyLanguageThatTheModelWasTrainedIn) {
  const TextTable text = text_of("Sex,other\n여,x\n男,x\nF,x\n");
  for (const Input& input : {Input{{"Sex", FeatureKind::category, "", {"male", "female"}}},
                             Input{{"Sex", FeatureKind::category, "", {"남", "여"}}}}) {
    EXPECT_THAT(column(make_scoring_table(text, {&input, 1}).rows, 0), ElementsAre(1, 0, 1));
  }
}

TEST(ScoringTable, DoesNotGuessAtAnotherCodingOfSex) {
  const Input words{{"Sex", FeatureKind::category, "", {"female", "male", "(other)"}}};
  EXPECT_THAT([&] { cohort(words, "Sex", 1, 0); }, refuses("unknown category"));
  const TextTable text = text_of("Sex,other\nF,x\nU,x\n");
  EXPECT_THAT(make_scoring_table(text, {&words, 1}).row_notes,
              ElementsAre("", HasSubstr("unknown category")));
  const Input digits{{"Sex", FeatureKind::flag}};
  EXPECT_EQ(make_scoring_table(text, {&digits, 1}).row_notes[0], "Sex is unreadable");
}

TEST(ScoringTable, NamesEveryAbsentColumn) {
  EXPECT_THAT([] { scoring("age,sex\n60,F\n"); }, refuses("needs the columns HGB, HCT"));
}

}  // namespace
}  // namespace clotscan::risk
