// clotscan audit, as a coder runs it.
#include <gmock/gmock.h>

#include <set>

#include "corpora/table/table_reader.h"
#include "tests/support/program.h"

namespace clotscan {
namespace {

using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::Not;

class AuditCommand : public test::ProgramTest {
 protected:
  test::Outcome audit(std::string_view reports, std::string_view diagnoses,
                      std::string_view options = "") {
    folder.write("r.csv", reports);
    folder.write("d.csv", diagnoses);
    return shell(
        fmt::format("clotscan audit --reports r.csv --diagnoses d.csv -o out.csv {}", options));
  }

  // These cells of each row of the list, between spaces.
  [[nodiscard]] std::vector<std::string> rows(std::initializer_list<std::string_view> names) const {
    std::vector<std::string> all;
    for (TableReader table(folder.path() / "out.csv"); table.next();) {
      std::string& row = all.emplace_back();
      for (const auto name : names) (row += table.row()[table.find(name).value_or(0)]) += ' ';
      row.pop_back();
    }
    return all;
  }
};

TEST_F(AuditCommand, ListsWhatIsWorthOpeningFirst) {
  const auto* reports =
      "encounter_id,mrn,text\n1,a,Acute PE.\n2,b,No PE.\n3,c,No PE.\n"
      "4,d,Acute DVT in the left popliteal vein.\n5,e,Acute PE.\n,f,No PE.\n";
  const auto* codes =
      "encounter_id,code\n1,i2699\n2,I26.99\n3,I10\n4,Z86.718\n5,\n6,I81\n7,Z79.01\n";
  ASSERT_EQ(audit(reports, codes).exit_code, 0);
  EXPECT_THAT(read("out.csv"),
              testing::StartsWith(
                  "encounter_id,patient_id,status,label,suggested_codes,recorded_codes,evidence,"));
  EXPECT_THAT(rows({"encounter_id", "patient_id", "status", "suggested_codes", "imaging"}),
              ElementsAre("4 d missed I82.432 positive", "2 b unsupported  negative",
                          "5 e no_code_data I26.99 positive", "6  unsupported  absent",
                          "1 a coded I26.99 positive", " f unjoined  negative"));
  EXPECT_TRUE(is_owner_only("out.csv"));
  audit(reports, codes, "--all");
  EXPECT_THAT(rows({"encounter_id", "status"}), testing::Contains("3 no_vte"));
}

TEST_F(AuditCommand, JoinsByPatientAndTime) {
  folder.write("e.csv",
               "csn,mrn,admitted,discharged,type\nA,007,2024-02-01,2024-02-05,inpatient\n"
               "B,007,2024-02-13,,outpatient\n");
  const auto* codes = "csn,dx1,dx2,poa2\nA,I10,I26.99,N\nB,I10,,\n";
  audit(
      "mrn,time,text\n7,01/02/2024,Acute PE.\n7,13/02/2024,Probable PE.\n7,20/02/2024,Acute PE.\n",
      codes, "--encounters e.csv");
  EXPECT_THAT(rows({"encounter_id", "status", "suggested_codes", "poa", "poa_conflict"}),
              ElementsAre("B missed   false", "A coded I26.99 N true", " unjoined I26.99  false"));
  EXPECT_THAT(audit("mrn,time,text\n7,01/02/2024,PE.\n", codes, "--encounters e.csv").err,
              HasSubstr("--date-order"));
  EXPECT_THAT(audit("mrn,time,text\nP7,2024-02-01,PE.\n", codes, "--encounters e.csv").err,
              HasSubstr("share no patient"));
  EXPECT_THAT(audit("mrn,time,text\n7,2024-02-01,PE.\n", codes).err, HasSubstr("--encounters"));
}

TEST_F(AuditCommand, IdsMatchWithoutTheirZerosUnlessAFileTellsThemApart) {
  audit("Fall,text\n0012,Acute PE.\n007,Acute PE.\n7,Acute PE.\n",
        "Fall,code\n12.0,I26.99\n7,I26.99\n", "--encounter-column Fall");
  EXPECT_THAT(rows({"encounter_id", "status"}),
              ElementsAre("007 no_code_data", "0012 coded", "7 coded"));
}

TEST_F(AuditCommand, FilesThatShareNoEncounterShowTheFormatsButNoId) {
  const auto run =
      audit("encounter_id,text\nENC-4711,Acute PE.\n", "encounter_id,code\n4711,I10\n");
  EXPECT_EQ(run.exit_code, 1);
  EXPECT_THAT(run.err, AllOf(HasSubstr("AAA-9999"), HasSubstr(" 9999 "), Not(HasSubstr("4711"))));
  EXPECT_FALSE(exists("out.csv"));
}

TEST_F(AuditCommand, APersonsLabelWinsButAPredictionIsNotOne) {
  const auto* codes = "encounter_id,code\n1,I26.99\n2,I10\n";
  audit("encounter_id,label,text\n1,no_vte,Acute PE.\n2,,Acute PE.\n", codes);
  EXPECT_THAT(rows({"status", "labelled_by_person"}),
              ElementsAre("missed false", "unsupported true"));
  EXPECT_THAT(audit("encounter_id,label,review_reason,text\n1,no_vte,,PE.\n", codes).err,
              HasSubstr("--label-column"));
  EXPECT_THAT(audit("encounter_id,label,text\n1,yes,PE.\n", codes).err, HasSubstr("report 1"));
}

TEST_F(AuditCommand, EachEncounterIsAnsweredInItsOwnEdition) {
  const auto* reports = "encounter_id,text\n1,Left leg DVT.\n2,Left leg DVT.\n3,Left leg DVT.\n";
  const auto* codes = "encounter_id,code,icd_version\n1,4019,9\n2,I10,10\n3,I80.28,10\n";
  audit(reports, codes, "--codes icd10");
  EXPECT_THAT(rows({"status", "suggested_codes"}),
              ElementsAre("missed 453.40", "missed I80.2", "coded I80.2"));
  EXPECT_THAT(audit(reports, codes).err, HasSubstr("--codes icd10"));
}

TEST_F(AuditCommand, TheCodeTableCanBeReplaced) {
  output_of("clotscan audit --print-code-table | sed 's/^I81 /I81.9/' > own.txt");
  audit("encounter_id,text\n1,Portal vein thrombosis.\n", "encounter_id,code\n1,I10\n",
        "--code-table own.txt");
  EXPECT_THAT(rows({"suggested_codes"}), ElementsAre("I81.9"));
}

TEST_F(AuditCommand, TextStaysTextInASpreadsheetAndInputsStay) {
  audit("encounter_id,text\n=1+1,Acute PE.\n", "encounter_id,code\n=1+1,I10\n");
  EXPECT_THAT(read("out.csv"), HasSubstr("\n'=1+1,"));
  EXPECT_EQ(shell("clotscan audit --reports r.csv --diagnoses d.csv -o d.csv").exit_code, 2);
  EXPECT_EQ(shell("clotscan audit --reports r.csv").exit_code, 2);
}

// The study's figures. Wilson's interval for 372 of 572 is 0.6104 to 0.6883.
TEST_F(AuditCommand, TheCaptureRateComesWithItsInterval) {
  std::string reports = "encounter_id,text\n";
  std::string codes = "encounter_id,code\n";
  for (int encounter = 0; encounter < 572; ++encounter) {
    reports += fmt::format("{},Acute PE.\n", encounter);
    codes += fmt::format("{},{}\n", encounter, encounter < 372 ? "I26.99" : "I10");
  }
  EXPECT_THAT(audit(reports, codes, "--summary s.json").err,
              HasSubstr("Capture rate: 65.0% (372 of 572; 95% CI 61.0% to 68.8%)"));
  EXPECT_THAT(read("s.json"), HasSubstr(R"("capture":{"coded":372,"positive":572,"rate":0.650)"));
}

TEST_F(AuditCommand, MimicsCodedAdmissionsAreUnsupportedByNegativeReports) {
  const auto tables = test::shared_path("tables");
  if (!std::filesystem::exists(tables)) GTEST_SKIP() << "no shared data";
  for (const auto& [demo, extension] :
       {std::pair("mimic4_demo", ".csv"), {"mimic3_demo", ".csv.gz"}}) {
    const std::string diagnoses = (tables / demo / "diagnoses_icd").string() + extension;
    std::string reports = "hadm_id,text\n";
    std::set<std::string> expected;
    for (TableReader table(diagnoses); table.next();) {
      const auto id = table.row()[table.find("hadm_id").value_or(0)];
      const auto code = table.row()[table.find("icd_code").value_or(4)];
      reports += fmt::format("{},CTPA. No pulmonary embolism.\n", id);
      for (const auto* start : {"I26", "I2782", "I80", "I81", "I82", "I676", "I636", "4151", "4162",
                                "451", "452", "453", "4376"}) {
        if (code.starts_with(start) && code != "41512" && code != "I2690")
          expected.insert(fmt::format("{} unsupported", id));
      }
    }
    folder.write("r.csv", reports);
    output_of(
        fmt::format("clotscan audit --reports r.csv --diagnoses {} --encounters {}{} -o out.csv",
                    diagnoses, (tables / demo / "admissions").string(), extension));
    EXPECT_GT(expected.size(), 5);
    EXPECT_THAT(rows({"encounter_id", "status"}), testing::UnorderedElementsAreArray(expected));
  }
}

TEST_F(AuditCommand, AScanAfterAMoveToAnotherWardJoinsTheStay) {
  folder.write(
      "e.csv",
      "encounter_id,mrn,admitted,discharged\n1,a,2025-01-01,2025-01-03\n1,a,2025-01-03,\n");
  audit("mrn,time,text\na,2025-01-08,Acute PE.\n", "encounter_id,code\n1,I10\n",
        "--encounters e.csv");
  EXPECT_THAT(rows({"encounter_id", "status"}), ElementsAre("1 missed"));
}

}  // namespace
}  // namespace clotscan
