#include "tools/audit/code_table.h"

#include <gmock/gmock.h>

#include <map>

#include "corpora/table/table_reader.h"
#include "tests/corpora/refusal.h"
#include "tests/support/files.h"

namespace clotscan::audit {
namespace {

using namespace std::chrono;
using nlp::Acuity;
using nlp::Side;
using nlp::Vessel;

const CodeEntry* find(const CodeTable& table, std::string_view code, Edition edition) {
  std::vector<Diagnosis> diagnoses;
  parse_codes(code, edition, diagnoses);
  return table.find(diagnoses.at(0));
}

// Against the lists of CMS and the WHO.
class OfficialCodes : public testing::Test {
 protected:
  void SetUp() override {
    if (!exists(test::shared_path("codes"))) GTEST_SKIP() << "no shared data";
    for (const auto& [edition, file] : {std::pair(Edition::icd10cm, "codes/icd10cm_vte.csv"),
                                        {Edition::icd10, "codes/icd10who_vte.csv"},
                                        {Edition::icd9cm, "codes/icd9cm_vte.csv"}}) {
      for (TableReader list(test::shared_path(file)); list.next();) {
        if (list.row()[1] == "1") billable[{edition, std::string(list.row()[0])}] = list.row()[2];
      }
    }
  }

  CodeTable table;
  std::map<std::pair<Edition, std::string>, std::string> billable;  // With their titles.
};

TEST_F(OfficialCodes, EveryCodeThatCanBeSuggestedIsBillable) {
  std::size_t count = 0;
  for (const CodeEntry& entry : table.entries()) {
    if (entry.use != CodeUse::suggest) continue;
    EXPECT_TRUE(billable.contains({entry.edition, dotted(entry.code, entry.edition)}))
        << entry.code;
    ++count;
  }
  EXPECT_GT(count, 150);
}

TEST_F(OfficialCodes, EveryBillableCodeIsMappedOrExcludedOnPurpose) {
  ASSERT_GT(billable.size(), 300);
  for (const auto& [key, title] : billable) {
    const auto& [edition, code] = key;
    const CodeEntry* entry = find(table, code, edition);
    ASSERT_NE(entry, nullptr) << code;
    EXPECT_NE(entry->use, CodeUse::heading) << code;
    if (code.starts_with("I") || code.starts_with("4")) {
      EXPECT_EQ(dotted(entry->code, edition), code);
    }
  }
}

TEST_F(OfficialCodes, SideAcuityAndVeinAreThoseOfTheOfficialTitle) {
  for (const auto& [key, title] : billable) {
    if (key.first != Edition::icd10cm || !key.second.starts_with("I8")) continue;
    const CodeEntry& entry = *find(table, key.second, key.first);
    const auto says = [&](std::string_view word) { return title.find(word) != title.npos; };
    for (const Side side : {Side::left, Side::right, Side::bilateral}) {
      EXPECT_EQ(entry.side == side, says(name(side))) << title;
    }
    EXPECT_EQ(entry.acuity == Acuity::acute, says("Acute")) << title;
    EXPECT_EQ(entry.acuity == Acuity::chronic, says("Chronic")) << title;
    for (const Vessel vein :
         {Vessel::femoral, Vessel::iliac, Vessel::popliteal, Vessel::tibial, Vessel::peroneal,
          Vessel::axillary, Vessel::subclavian, Vessel::jugular, Vessel::renal}) {
      EXPECT_TRUE(!says(name(vein)) || (entry.sites & bit(site(vein))) != 0) << title;
    }
    if (!says("bilateral")) {
      EXPECT_EQ(entry.title, title);
    }
  }
}

TEST_F(OfficialCodes, AnAddedCodeIsValidFromItsFiscalYear) {
  for (TableReader changes(test::shared_path("codes/icd10cm_vte_changes.csv")); changes.next();) {
    const auto row = changes.row();
    if (row[2] != "added") continue;
    const local_days first(year(std::stoi(std::string(row[0])) - 1) / October / 1);
    EXPECT_EQ(find(table, row[1], Edition::icd10cm)->first_day, first) << row[1];
  }
}

TEST(CodeTable, TellsCurrentVteFromWhatResemblesIt) {
  const CodeTable table;
  const auto is_vte = [&](std::string_view code, Edition edition = Edition::icd10cm) {
    const CodeEntry* entry = find(table, code, edition);
    return entry != nullptr && entry->is_current_vte();
  };
  for (const auto* code : {"Z86.711", "Z86.718", "Z79.01", "I26.01", "I26.90", "I26.03", "I26.95",
                           "I26.04", "I26.96", "I27.20", "I83.90", "415.12", "415.0", "416.8"}) {
    EXPECT_FALSE(is_vte(code)) << code;
  }
  for (const auto* code : {"O22.31", "O87.1", "O88.211", "I67.6", "I82.4", "453.8", "453.4"}) {
    EXPECT_TRUE(is_vte(code)) << code;
  }
  // Septic in ICD-10-CM, but a national form of I26.9 elsewhere.
  EXPECT_TRUE(is_vte("I26.90", Edition::icd10));
}

TEST(CodeTable, ASitesOwnHasItsOwnCodesAndDates) {
  const CodeTable table(
      "[icd10]\r\n"
      "I80.22 | suggest | popliteal | | left until=2023-12-31 | Old\r\n"
      "I80.28 | suggest | all_deep_leg | | | New\r\n");
  const auto title = [&](Side side, std::optional<local_days> day) {
    return table.suggest(Edition::icd10, site(Vessel::popliteal), side, Acuity::acute, day)->title;
  };
  EXPECT_EQ(title(Side::left, local_days(2023y / 12 / 31)), "Old");
  EXPECT_EQ(title(Side::left, local_days(2024y / 1 / 1)), "New");
  EXPECT_EQ(title(Side::right, local_days(2023y / 12 / 31)), "New");
  EXPECT_EQ(title(Side::left, std::nullopt), "New");
}

TEST(CodeTable, AWrongLineIsRefusedByItsNumber) {
  const auto refuses = [](const std::string& line, std::string_view fault) {
    test::expect_refusal(
        [&] { return CodeTable("[icd10]\nI81 | suggest | portal | | | A\n" + line, "own.txt"); },
        {"own.txt, line 3", fault});
  };
  refuses("I82.3 | suggest | kidney | | | A", "\"kidney\" is not a site");
  refuses("I82.3 | suggest | renal | | from=soon | A", "not a date");
  refuses("I82.3 | propose | renal | | | A", "the use is");
  refuses("I82.3 | suggest | renal", "a line is");
  refuses("I81 | accept | portal | | | A", "already");
  refuses("[icd11]", "codes stand under");
}

}  // namespace
}  // namespace clotscan::audit
