// Measurements and drug orders: their tables, names, units and doses.
#include <gmock/gmock.h>
#include <rapidcheck/gtest.h>

#include "corpora/clinical/drug_reader.h"
#include "corpora/clinical/drug_rules.h"
#include "corpora/clinical/measurement_kinds.h"
#include "corpora/clinical/measurement_reader.h"
#include "corpora/error.h"
#include "corpora/table/cell_text.h"
#include "tests/corpora/refusal.h"
#include "tests/support/files.h"

namespace clotscan {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

class Measurements : public testing::Test {
 protected:
  // "stay patient time name code value unit flag", without the parts that it lacks.
  static std::string shown(const Measurement& m) {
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
    return row;
  }

  std::vector<std::string> read(std::string_view table, ItemDictionary items = {}) {
    MeasurementReader reader(folder.write("chart.csv", table), {}, {}, std::move(items));
    std::vector<std::string> rows;
    for (Measurement m; reader.next(m);) rows.push_back(shown(m));
    notes = reader.notes();
    return rows;
  }

  // The records, and then the notes or the error. With no threads, they come from next().
  static std::vector<std::string> account(const std::string& path, std::size_t threads) {
    MeasurementReader reader(path);
    std::vector<std::string> lines;
    try {
      if (threads == 0) {
        for (Measurement m; reader.next(m);) lines.push_back(shown(m));
      } else {
        reader.read_all(threads, [&](std::span<const Measurement> some, const Progress&) {
          for (const Measurement& m : some) lines.push_back(shown(m));
        });
      }
      for (const std::string& note : reader.notes()) lines.push_back(note);
    } catch (const InputError& error) {
      lines.emplace_back(error.what());
    }
    return lines;
  }

  // The last line of the account of a table whose `rows` are each a block or more apart.
  std::string last_in_blocks(std::initializer_list<std::string_view> rows,
                             std::string_view line_end = "\n") {
    std::string table = fmt::format("stay_id;time;name;value;remark{}", line_end);
    for (const std::string_view row : rows) {
      for (int filler = 0; filler < 1000; ++filler) {
        table += fmt::format("1;2025-01-06 08:00;HR;{};{:x<500}{}", filler, "", line_end);
      }
      table.append(row) += line_end;
    }
    const std::string path = folder.write("chart.csv", table);
    const std::vector<std::string> expected = account(path, 0);
    for (const std::size_t threads : {1, 2}) EXPECT_TRUE(account(path, threads) == expected);
    return expected.back();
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

TEST_F(Measurements, AReferenceRangeMayHaveAUnit) {
  const auto judged = [&](std::string_view range) {
    return read(fmt::format("stay_id;hour;name;value;reference_range\n1;0;K;7;{}\n", range)).at(0);
  };
  for (const char* range : {"3,5-5,0 mmol/L", "3.5 mM - 5 mM", "<5 mg/L", "1-4 10^9/L", "8-"}) {
    EXPECT_EQ(judged(range), "1 +0s K 7 abnormal") << range;
  }
  EXPECT_EQ(judged("4-11 x10^9/L"), "1 +0s K 7 normal");
  EXPECT_EQ(judged("3-see note"), "1 +0s K 7");
  EXPECT_THAT(read("stay_id,hour,name,value,range_low,range_high\n1,0,K,7,3.5,5 mmol/L\n"),
              ElementsAre("1 +0s K 7 abnormal"));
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

TEST_F(Measurements, APointMarksThousandsWhereOnlyCommasMarkDecimals) {
  const auto last_of = [&](std::initializer_list<const char*> values) {
    std::string table = "stay_id;hour;name;value\n";
    for (const char* value : values) table += fmt::format("1;0;X;{}\n", value);
    return read(table).back();
  };
  EXPECT_EQ(last_of({"0,5", "1.250"}), "1 +0s X 1250");
  EXPECT_EQ(last_of({"0,5", ">1.250"}), "1 +0s X 1250");
  EXPECT_EQ(last_of({"0,5", "0.250"}), "1 +0s X 0.25");
  EXPECT_EQ(last_of({"7.350", "1.250"}), "1 +0s X 1.25");
  EXPECT_EQ(last_of({"4.2", "0,5", "1.250"}), "1 +0s X 1.25");
  EXPECT_EQ(last_of({"7.350", "0.125", "1,020"}), "1 +0s X 1020");
  test::expect_refusal([&] { last_of({"1.250", "0,5"}); }, {"row 3", "thousands"});
  test::expect_refusal([&] { last_of({"1.250", "1,020"}); }, {"row 3", "thousands"});
}

TEST_F(Measurements, BlocksGiveThePlacesOfTheWholeTable) {
  for (const std::string_view end : {"\n", "\r\n", "\r"}) {
    EXPECT_THAT(last_in_blocks({"", "1;;HR;1;", "1;;HR;2;"}, end),
                testing::AllOf(HasSubstr("2 measurement(s)"), testing::EndsWith("row 2003.")));
  }
  EXPECT_THAT(
      last_in_blocks({"1;1:00;\"a\"\"\nb\";1;\n1;1:00;\"c\"\"\";1;5\" tall", "", "", "1;0"}),
      HasSubstr("row 4006 (line 4007): 2 of the header's 5"));
  EXPECT_THAT(last_in_blocks({"", "", "1;1:00;\"HR;1;", ""}), HasSubstr("row 3004: a quote opens"));
  EXPECT_THAT(last_in_blocks({"", "", "1;1:00;HR;1;;"}), HasSubstr("row 3004: 6 cells"));
  EXPECT_THAT(last_in_blocks({"", "", "1;soon;HR;1;", "1;0"}), HasSubstr("row 3004, column"));
}

TEST_F(Measurements, BlocksShareTheTablesDecimalSignAndOrderOfDates) {
  constexpr std::string_view comma = "1;2025-01-06 09:00;X;1,020;";
  EXPECT_EQ(last_in_blocks({"", "", "1;2025-01-06 09:00;X;0.5;", comma}),
            "1 2025-01-06 09:00 X 1020");
  EXPECT_THAT(last_in_blocks({"", "", comma, "1;1:00;X;0.5;"}), HasSubstr("row 3004: the comma"));

  constexpr std::string_view open = "1;01/02/2025 09:00;X;1;";
  constexpr std::string_view day_first = "1;13/02/2025 09:00;X;1;";
  EXPECT_EQ(last_in_blocks({"", "", day_first, open}), "1 2025-02-01 09:00 X 1");
  EXPECT_EQ(last_in_blocks({open, "", "1;02/13/2025 09:00;X;1;", open}), "1 2025-01-02 09:00 X 1");
  EXPECT_THAT(last_in_blocks({"", "", open}), HasSubstr("--date-order"));
  EXPECT_THAT(last_in_blocks({day_first, "", "1;02/13/2025 09:00;X;1;"}),
              HasSubstr("another order"));
}

TEST_F(Measurements, SodiumIsReadWhileTheOrderOfDatesIsOpen) {
  EXPECT_THAT(read("stay_id,time,name,value\n1,01/02/2025 08:00,NA,140\n1,13/02/2025 08:00,K,4\n"),
              ElementsAre("1 2025-02-01 08:00 NA 140", "1 2025-02-13 08:00 K 4"));
}

TEST_F(Measurements, FullWidthCharactersAreReadAsTheirTwins) {
  EXPECT_THAT(read("stay_id,hour,name,value,flag,normal_range\n"
                   "1,１,K,５．２,,３．５－５．１\n1,1,CRP,＜０．５,Ｈ,\n"),
              ElementsAre("1 +3600s K 5.2 abnormal", "1 +3600s CRP 0.5 abnormal"));
  EXPECT_EQ(measurement_kind("Ｈｂ", "", "ｇ／Ｌ").factor, 0.1);
  EXPECT_EQ(measurement_kind("Ｔｒｏｐｏｎｉｎ\u3000Ｔ", "", "").name, "troponin t");

  DrugReader reader(folder.write("orders.csv",
                                 "stay_id,time,drug,dose,route\n1,2025-01-06 08:00,"
                                 "Ｈｅｐａｒｉｎ\u3000Ｎａ,２５，０００ ｕｎｉｔｓ,ＩＶ\n"));
  DrugOrder order;
  ASSERT_TRUE(reader.next(order));
  EXPECT_EQ(order.dose, 25'000);
  EXPECT_TRUE(DrugRules().use_of(order).treatment);
}

RC_GTEST_PROP(SameText, IsEquality, ()) {
  const auto text = *rc::gen::container<std::string>(rc::gen::element('a', 'b'));
  std::string other = text;
  RC_ASSERT(same_text(text, other) && !same_text(text, other + 'a'));
  for (char& c : other) {
    const char before = std::exchange(c, 'c');
    RC_ASSERT(!same_text(text, other));
    c = before;
  }
}

RC_GTEST_PROP(MeasuredNumber, IsWhatFromCharsReads, ()) {
  const auto text = *rc::gen::container<std::string>(
      *rc::gen::inRange(0, 12), rc::gen::elementOf(std::string("01234567890123456789...:/x")));
  RC_PRE(std::ranges::count(text, '.') < 2);  // More may mark thousands.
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
  EXPECT_EQ(standard("Lymph%", "", "%", 22), "lymphocyte_percent 22");
  EXPECT_EQ(standard("NEUT#", "", "/uL", 4500), "neutrophil_count 4.5");
  EXPECT_EQ(standard("Lymphocytes", "731-0", "%", 22), "lymphocyte_percent 22");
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
