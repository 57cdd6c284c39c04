// Measurements and drug orders: their tables, names, units and doses.
#include <gmock/gmock.h>
#include <rapidcheck/gtest.h>

#include "corpora/clinical/drug_reader.h"
#include "corpora/clinical/drug_rules.h"
#include "corpora/clinical/measurement_kinds.h"
#include "corpora/clinical/measurement_reader.h"
#include "corpora/table/cell_text.h"
#include "tests/corpora/refusal.h"
#include "tests/support/files.h"

namespace clotscan {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

class Measurements : public testing::Test {
 protected:
  // Each as "stay patient time name code value unit flag", without the parts that it lacks.
  std::vector<std::string> read(std::string_view table, ItemDictionary items = {}) {
    MeasurementReader reader(folder.write("chart.csv", table), {}, {}, std::move(items));
    std::vector<std::string> rows;
    for (Measurement m; reader.next(m);) {
      const std::string time = m.elapsed
                                   ? fmt::format("+{}s", m.time.value.time_since_epoch().count())
                                   : to_string(m.time);
      std::string row;
      for (const std::string& part : std::initializer_list<std::string>{
               std::string(m.encounter_id), std::string(m.patient_id), time, std::string(m.name),
               std::string(m.code), m.value ? number_text(*m.value) : "", std::string(m.unit),
               m.abnormal ? (*m.abnormal ? "abnormal" : "normal") : "",
               m.recorded ? to_string(*m.recorded) : ""}) {
        if (!part.empty()) row.append(row.empty() ? "" : " ") += part;
      }
      rows.push_back(row);
    }
    notes = reader.notes();
    return rows;
  }

  test::TempFolder folder;
  std::vector<std::string> notes;
};

TEST_F(Measurements, AreReadUnderUsualColumnNames) {
  EXPECT_THAT(read("HADM_ID,MRN,Collected,Result Time,Test,LOINC,Result,Units,Flag\n"
                   "7.0,p,2025-01-06 08:42,2025-01-06 10:00,Hb,718-7,<5,g/dL,LL\n"
                   ",p,2025-01-06 09:00,,NA,,140,mmol/L,\n"
                   "7,p,2025-01-06 09:00,,Culture,,growth,,A\n"),
              ElementsAre("7 p 2025-01-06 08:42 Hb 718-7 5 g/dL abnormal 2025-01-06 10:00",
                          "p 2025-01-06 09:00 NA 140 mmol/L normal",
                          "7 p 2025-01-06 09:00 Culture abnormal"));
}

TEST_F(Measurements, AReferenceRangeStandsInForAFlag) {
  EXPECT_THAT(
      read("stay_id,hour,name,value,reference_range\n"
           "1,1,K,5.2,3.5 - 5.1\n1,1,K,5.1,3.5-5.1\n1,1,BE,-3,-2-2\n1,1,CRP,9,<5\n1,1,X,9,\n"),
      ElementsAre("1 +3600s K 5.2 abnormal", "1 +3600s K 5.1 normal", "1 +3600s BE -3 abnormal",
                  "1 +3600s CRP 9 abnormal", "1 +3600s X 9"));
}

TEST_F(Measurements, AClockCountsFromAdmissionUnlessADateIsBesideIt) {
  EXPECT_THAT(read("RecordID,Time,Parameter,Value\n1,47:30,HR,80\n"),
              ElementsAre("1 +171000s HR 80"));
  EXPECT_THAT(
      read("stay_id,date,time,name,value\n1,2025-01-06,08:42,HR,80\n1,2025-01-07,08:42,HR,81\n"
           "1,2025-01-08,,HR,82\n"),
      ElementsAre("1 2025-01-06 08:42 HR 80", "1 2025-01-07 08:42 HR 81", "1 2025-01-08 HR 82"));
}

TEST_F(Measurements, MidnightIsABareDayOnlyInATableWithoutOtherClocks) {
  const std::string table = "stay_id,time,name,value\n1,2025-01-06 00:00:00,HR,80\n";
  EXPECT_THAT(read(table), ElementsAre("1 2025-01-06 HR 80"));
  EXPECT_THAT(notes, ElementsAre(HasSubstr("1 measurement(s) have a day but no time")));
  EXPECT_EQ(read(table + "1,2025-01-06 01:00:00,HR,80\n").front(), "1 2025-01-06 00:00 HR 80");
}

TEST_F(Measurements, ItemsAreNamedByTheirDictionary) {
  ItemDictionary items;
  read_items(folder.write("d.csv",
                          "itemid,label,fluid,loinc_code\n1,Glucose,Blood,2345-7\n"
                          "2,Glucose,Urine,\n"),
             {}, items);
  EXPECT_THAT(
      read("hadm_id,itemid,hour,valuenum\n9,1,0,5\n9,2,0,6\n9,211,0,7\n", items),
      ElementsAre("9 +0s Glucose 2345-7 5", "9 +0s Glucose in urine 6", "9 +0s item 211 7"));
}

TEST_F(Measurements, RowsThatAreLeftOutAreCounted) {
  EXPECT_THAT(
      read("stay_id,hour,name,value,error\n1,,HR,80,\n,1,HR,80,\n1,1,HR,80,1\n1,1,HR,70,0\n"),
      ElementsAre("1 +3600s HR 70"));
  EXPECT_THAT(notes, testing::IsSupersetOf({HasSubstr("2 measurement(s) without an ID"),
                                            HasSubstr("1 row(s) that are marked as errors")}));
}

TEST_F(Measurements, ACommaIsReadAsTheRestOfTheTableUsesIt) {
  const std::string header = "stay_id;hour;name;value\n";
  EXPECT_EQ(read(header + "1;0;X;0,5\n1;0;X;1,020\n").back(), "1 +0s X 1.02");
  EXPECT_EQ(read(header + "1;0;X;0.5\n1;0;X;1,020\n").back(), "1 +0s X 1020");
  test::expect_refusal([&] { read(header + "1;0;X;1,020\n"); }, {"chart.csv, row 2", "thousands"});
}

TEST_F(Measurements, ALargeTableGivesEveryRowAndThePlaceOfAFault) {
  constexpr int count = 70'000;
  std::string table = "stay_id,hour,name,value\n";
  const std::string padding(50, 'x');
  for (int row = 0; row < count; ++row) {
    table += row % 1000 == 999 ? fmt::format("1,0,\"a\"\"\nb\",{}\n\n", row)
                               : fmt::format("1,0,{},{}\r\n", padding, row);
  }
  MeasurementReader reader(folder.write("chart.csv", table + "1,0\n"));
  Measurement measurement;
  for (int row = 0; row < count; ++row) {
    ASSERT_TRUE(reader.next(measurement) && measurement.value == row);
    ASSERT_EQ(measurement.name, row % 1000 == 999 ? "a\"\nb" : padding);
  }
  EXPECT_THAT(reader.table().place(), testing::EndsWith("row 70070 (line 70139)"));
  test::expect_refusal([&] { reader.next(measurement); }, {"row 70072", "2 of the header's 4"});
}

RC_GTEST_PROP(MeasuredNumber, IsWhatFromCharsReads, ()) {
  const auto text = *rc::gen::container<std::string>(
      *rc::gen::inRange(0, 12), rc::gen::elementOf(std::string("0123456789.")));
  RC_ASSERT(MeasuredNumbers().read(text) == parse_number<double>(text));
}

TEST(MeasurementKinds, ConvertToTheStandardUnit) {
  const auto standard = [](const char* name, const char* code, const char* unit, double value) {
    const MeasurementKind kind = measurement_kind(name, code, unit);
    return fmt::format("{} {:.4g}", kind.name, kind.in_standard_unit(value));
  };
  for (const char* unit : {"°F", "Deg. F", "?F", "[degF]"}) {
    EXPECT_EQ(standard("Temp", "", unit, 98.6), "temperature 37");
  }
  EXPECT_EQ(standard("item 678", "", "", 212), "temperature 100");
  EXPECT_EQ(standard("", "718-7", "g/L", 132), "haemoglobin 13.2");
  EXPECT_EQ(standard("Creatinine", "", "µmol/L", 88.4), "creatinine 1");
  EXPECT_EQ(standard("PLT", "", "x10E9/L", 250), "platelets 250");
  EXPECT_EQ(standard("D-Dimer", "", "mg/L FEU", 0.5), "d_dimer_feu 500");
  EXPECT_EQ(standard("D-Dimer", "48066-5", "ng/mL", 250), "d_dimer_ddu 250");
  EXPECT_EQ(standard("D-Dimer", "", "ng/mL", 250), "d_dimer 250");
  EXPECT_EQ(standard("Troponin T", "", "ng/L", 14), "troponin t (ng/l) 14");
  EXPECT_EQ(standard("Glucose", "5792-7", "", 100), "glucose 5792-7 100");
  EXPECT_FALSE(measurement_kind("Hb", "", "pg").convertible);
}

TEST(DrugOrders, AreReadWithTheirDoses) {
  const test::TempFolder folder;
  DrugReader reader(folder.write("orders.csv",
                                 "hadm_id,startdate,drug,dose_val_rx,dose_unit_rx,route\n"
                                 "1,2146-07-21 00:00:00,Heparin,\"25,000\",UNIT,IV\n"
                                 "1,2146-07-21 09:30:00,Heparin,600-1200,UNIT,IV\n"
                                 "1,,Aspirin,81,mg,PO\n"
                                 "1,2146-07-21 09:30:00,Apixaban,\"2,5 mg\",,PO\n"
                                 "1,2146-07-21 09:30:00,Digoxin,\"0,125\",mg,PO\n"));
  std::vector<std::string> orders;
  for (DrugOrder order; reader.next(order);) {
    orders.push_back(
        fmt::format("{} {} {}", to_string(order.time), order.dose.value(), order.unit));
  }
  EXPECT_THAT(orders, ElementsAre("2146-07-21 25000 UNIT", "2146-07-21 09:30 600 UNIT",
                                  "2146-07-21 09:30 2.5 mg", "2146-07-21 09:30 0.125 mg"));
  EXPECT_THAT(reader.notes(), ElementsAre(HasSubstr("orders.csv, row 4")));
}

TEST(DrugOrders, ThousandsOfUnitsAreReadHoweverTheyAreMarked) {
  const test::TempFolder folder;
  std::string table = "stay_id;time;drug;dose;unit\n";
  for (const char* dose :
       {"5.000", "5 000", "5\u00a0000,0", "5.000,00", "5,000.0", "5000.000", "5.0E+03"}) {
    table += fmt::format("1;2025-01-06 08:00;Heparin;{};IU\n", dose);
  }
  DrugReader reader(folder.write("orders.csv", table));
  std::vector<std::optional<double>> doses;
  for (DrugOrder order; reader.next(order);) doses.push_back(order.dose);
  EXPECT_THAT(doses, testing::AllOf(testing::SizeIs(7), testing::Each(5000.0)));
}

TEST(DrugRules, TellTreatmentFromProphylaxisAndFlushes) {
  const DrugRules rules;
  const auto use = [&](const char* name, std::optional<double> dose, const char* unit,
                       const char* route = "", const char* frequency = "") {
    const DrugUse found = rules.use_of(
        {.name = name, .dose = dose, .unit = unit, .route = route, .frequency = frequency});
    return fmt::format("{}{}{}{}", found.treatment ? "treatment" : "",
                       found.unclear ? "unclear" : "", found.group, found.in_study ? "*" : "");
  };
  EXPECT_EQ(use("Heparin Sodium", 25'000, "UNIT", "IV"), "treatment*");
  EXPECT_EQ(use("heparin", 18, "units/kg/hr"), "treatment*");
  EXPECT_EQ(use("Heparin", 5000, "UNIT", "SC"), "prophylaxis*");
  EXPECT_EQ(use("Heparin Flush CRRT (5000 Units/mL)", 5000, "UNIT", "IV"), "*");
  EXPECT_EQ(use("Heparin", 11'000, "UNIT", "DWELL"), "*");
  EXPECT_EQ(use("LOVENOX", 80, "mg", "SC"), "treatment*");
  EXPECT_EQ(use("Enoxaparin", 40, "mg", "SC"), "prophylaxis*");
  EXPECT_EQ(use("Enoxaparin", {}, ""), "unclear*");
  EXPECT_EQ(use("Apixaban", 10, "mg"), "treatment");
  EXPECT_EQ(use("Rivaroxaban", 10, "mg"), "prophylaxis");
  EXPECT_EQ(use("Dabigatran", 150, "mg", "PO", "Q12H"), "treatment");
  EXPECT_EQ(use("Dabigatran", 220, "mg", "PO", "daily"), "prophylaxis");
  EXPECT_EQ(use("Warfarin", {}, ""), "treatment*");
  EXPECT_EQ(use("Aspirin EC", 81, "mg"), "antiplatelet*");
  EXPECT_EQ(use("Piperacillin-Tazobactam", 4.5, "g"), "antibiotic");
  EXPECT_EQ(use("Norepinephrine", 8, "mg"), "other_vasopressor");
}

TEST(DrugRules, AFaultNamesItsLine) {
  test::expect_refusal([] { DrugRules("# a\ntreatment | x | mg | many | |\n", "own.txt"); },
                       {"own.txt, line 2", "not a number"});
  test::expect_refusal([] { DrugRules("treatment | x\n", "own.txt"); },
                       {"own.txt, line 1", "fields"});
}

}  // namespace
}  // namespace clotscan
