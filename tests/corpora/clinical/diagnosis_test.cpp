// The readers of encounters and diagnoses.
#include <gmock/gmock.h>
#include <rapidcheck/gtest.h>

#include "corpora/clinical/identifier.h"
#include "corpora/clinical/table_kind.h"
#include "tests/corpora/refusal.h"
#include "tests/support/files.h"

namespace clotscan {
namespace {

using test::expect_refusal;
using testing::ElementsAre;
using testing::HasSubstr;

std::string codes_in(std::string_view cell, Edition edition = Edition::icd10cm) {
  std::vector<Diagnosis> diagnoses;
  parse_codes(cell, edition, diagnoses);
  std::string all;
  for (const Diagnosis& one : diagnoses)
    (all += all.empty() ? "" : " ") += dotted(one.code, one.edition);
  return all;
}

class ClinicalTables : public testing::Test {
 protected:
  [[nodiscard]] std::string file(std::string_view content) const {
    return folder_.write("table.csv", content);
  }

  // "encounter code edition poa" for each code.
  std::vector<std::string> diagnoses(std::string_view content, Edition edition = Edition::icd10cm,
                                     const DiagnosisColumns& columns = {}) {
    DiagnosisReader reader(file(content), edition, columns);
    std::vector<std::string> all;
    for (DiagnosisRow row; reader.next(row);) {
      for (const Diagnosis& one : row.diagnoses) {
        all.push_back(fmt::format("{} {} {} {}", row.encounter_id, one.code, name(one.edition),
                                  name(one.poa)));
      }
    }
    notes = reader.notes();
    return all;
  }

  std::vector<Encounter> encounters(std::string_view content, const ClinicalOptions& options = {}) {
    EncounterReader reader(file(content), {}, options);
    std::vector<Encounter> all;
    for (Encounter one; reader.next(one);) all.push_back(one);
    notes = reader.notes();
    return all;
  }

  std::vector<std::string> notes;

 private:
  test::TempFolder folder_;
};

std::string text(const std::optional<Time>& time) { return time ? to_string(*time) : ""; }

TEST(Codes, AreReadWithOrWithoutDotsInAnyCaseAndSpacing) {
  for (const auto* cell :
       {"I82.432", "i82432", " I82. 432 ", "I82 432", "I 82.432", "I82.432\u00a0",
        "I82.432 - Acute embolism, left popliteal vein", "['I82.432']"}) {
    EXPECT_EQ(codes_in(cell), "I82.432") << cell;
  }
}

TEST(Codes, MayShareACell) {
  EXPECT_EQ(codes_in("I26.99;I82.4Y1"), "I26.99 I82.4Y1");
  EXPECT_EQ(codes_in("I10, I81 i2699 | 415.19 453.40"), "I10 I81 I26.99 415.19 453.40");
}

TEST(Codes, AreFoundAmongTheirTitles) {
  EXPECT_EQ(codes_in("I10 Hypertension, I82.432 DVT"), "I10 I82.432");
  EXPECT_EQ(codes_in("Pulmonary embolism [I26.99], portal thrombosis (I81)"), "I26.99 I81");
  EXPECT_EQ(codes_in("I82.432^DVT^I10~I26.99^PE^I10"), "I82.432 I26.99");
  EXPECT_EQ(codes_in("D51.9 Vitamin B12 deficiency, type 2 (415)"), "D51.9");
}

TEST(Codes, OfIcd9SurviveASpreadsheet) {
  EXPECT_EQ(codes_in("45340.0"), "453.40");
  EXPECT_EQ(codes_in("453.39999999999998"), "453.40");
  EXPECT_EQ(codes_in("453,41"), "453.41");
  EXPECT_EQ(codes_in("45.3"), "045.3");  // Poliomyelitis, not thrombosis.
  EXPECT_EQ(codes_in("E8798", Edition::icd9cm), "E879.8");
}

TEST(Codes, LoseTheMarksOfNationalForms) {
  EXPECT_EQ(codes_in("I80.28+;I26.9†;DI802", Edition::icd10), "I80.28 I26.9 I80.2");
}

TEST(Codes, AreNotFoundInWordsOrOtherVocabularies) {
  for (const auto* cell : {"", "SEPSIS", "59282003", "718-7", "I"}) EXPECT_EQ(codes_in(cell), "");
}

RC_GTEST_PROP(Codes, ComeBackFromTheirDottedForm, (const std::string& cell)) {
  std::vector<Diagnosis> diagnoses;
  parse_codes(*rc::gen::element<std::string>("", "I82", "453") + cell, Edition::icd10cm, diagnoses);
  for (const Diagnosis& one : diagnoses) {
    RC_ASSERT(codes_in(dotted(one.code, one.edition)) == dotted(one.code, one.edition));
  }
}

TEST(Ids, MatchAcrossTheWaysOfWritingANumber) {
  for (const auto* id : {"123", "00123", "123.0", " 0123.0 "}) EXPECT_EQ(id_key(id), "123");
  EXPECT_EQ(id_key("000"), "0");
  EXPECT_EQ(id_key("0A1"), "0A1");
  EXPECT_EQ(plain_id("007"), "007");
  EXPECT_EQ(plain_id("NULL"), "");
  EXPECT_EQ(id_format("Enc-00123"), "Aaa-99999");
}

TEST_F(ClinicalTables, EditionsAreMixedByVersion) {
  const auto* table = "HADM_ID,icd_code,icd_version,POA\n1,41519,9,Y\n2.0,I269,10,n\n3,V1251,9,\n";
  EXPECT_THAT(diagnoses(table),
              ElementsAre("1 41519 icd9cm Y", "2 I269 icd10cm N", "3 V1251 icd9cm "));
  EXPECT_EQ(diagnoses(table, Edition::icd10)[1], "2 I269 icd10 N");
}

TEST_F(ClinicalTables, TheColumnsNameOrTheCodesFormGivesItsEdition) {
  EXPECT_THAT(diagnoses("hadm_id,icd9_code\n1,V1251\n"), ElementsAre("1 V1251 icd9cm "));
  EXPECT_THAT(diagnoses("hadm_id,code\n1,41519\n"), ElementsAre("1 41519 icd9cm "));
}

TEST_F(ClinicalTables, NumberedColumnsArePairedWithTheirFlags) {
  EXPECT_THAT(diagnoses("csn,DX1,DX_02,dx10,poa10,DX1_POA\n1,I10,,I81,N,Y\n"),
              ElementsAre("1 I10 icd10cm Y", "1 I81 icd10cm N"));
  EXPECT_THAT(diagnoses("csn,icd1,icd9,icd10\n1,I10,V1251,I81\n"),
              ElementsAre("1 I10 icd10cm ", "1 V1251 icd10cm ", "1 I81 icd10cm "));
}

TEST_F(ClinicalTables, ThePrincipalDiagnosisIsReadBesideTheOthersWithItsFlag) {
  EXPECT_THAT(diagnoses("csn,Prin Dx,Prin Dx POA,SDX1\n1,I81,Y,I10\n"),
              ElementsAre("1 I10 icd10cm ", "1 I81 icd10cm Y"));
  EXPECT_EQ(diagnoses("csn,Primary Diagnosis,Secondary Diagnosis\n1,I10,I81\n").size(), 2);
}

TEST_F(ClinicalTables, AColumnThatMayHoldCodesIsNotPassedOverInSilence) {
  diagnoses("csn,dx1,dx1_name,dx1_poa,admit_dx,final_dx_1,final_dx_2\n1,I10,,,,I81,\n");
  EXPECT_THAT(notes, ElementsAre(HasSubstr("\"final_dx_1\" is the first of 2")));
}

TEST_F(ClinicalTables, ChosenColumnsReplaceTheUsual) {
  EXPECT_THAT(diagnoses("Fall,HD,ND,code\n1,I81,I10,J18\n", Edition::icd10,
                        {.encounter_id = "Fall", .codes = {"HD", "ND"}}),
              ElementsAre("1 I81 icd10 ", "1 I10 icd10 "));
}

TEST_F(ClinicalTables, WhatCannotBeUsedIsCounted) {
  EXPECT_EQ(diagnoses("encounter_id,code,poa\n,I81,\n1,pending,\n2,I81,maybe\n").size(), 1);
  EXPECT_THAT(notes, ElementsAre(HasSubstr("without an encounter"), HasSubstr("not ICD codes"),
                                 HasSubstr("flags")));
}

TEST_F(ClinicalTables, WrongDiagnosesAreRefusedWithTheRemedy) {
  expect_refusal([&] { diagnoses("encounter_id,x\n1,I81\n"); }, {"--code-column"});
  expect_refusal([&] { diagnoses("x,code\n1,I81\n"); }, {"--diagnosis-encounter-column"});
  expect_refusal([&] { diagnoses("csn,diagnosis\n1,Sepsis\n"); }, {"row 2", "--code-column"});
  expect_refusal([&] { diagnoses("csn,code,icd_version\n1,BB00,11\n"); }, {"row 2", "version"});
  expect_refusal([&] { diagnoses("csn,code\n1.23457E+11,I81\n"); }, {"row 2", "as text"});
}

TEST_F(ClinicalTables, AnEncounterHasItsTimesSettingAndPatient) {
  const auto all = encounters(
      "Visit ID,MRN,Admit Date,Discharge Date,Patient Class,Unit,DOB,Gender\n"
      "007,5.0,2024-03-01 08:00,2024-03-04,IP,4 West,1964-03-01,Female\n"
      "8,6,2024-03-01,NULL,Recurring,,1850-01-01,\n");
  ASSERT_EQ(all.size(), 2);
  EXPECT_EQ(fmt::format("{}|{}|{}|{}|{}|{}|{}|{:.0f}", all[0].id, all[0].patient_id,
                        text(all[0].admitted), text(all[0].discharged), name(all[0].setting),
                        all[0].ward, name(all[0].sex), all[0].age.value_or(0)),
            "007|5|2024-03-01 08:00|2024-03-04|inpatient|4 West|female|60");
  EXPECT_FALSE(all[1].discharged || all[1].age);
  EXPECT_THAT(notes, ElementsAre(HasSubstr("Patient Class"), HasSubstr("ages")));
}

TEST_F(ClinicalTables, ATwoDigitYearOfBirthIsBeforeTheAdmission) {
  const auto all = encounters(
      "encounter_id,admitted,dob\n1,25/06/2025,25/03/45\n2,25/06/2025,25/03/05\n"
      "3,25/06/2025,25/03/2045\n4,25/06/2025,25/06/25 14:00\n");
  ASSERT_EQ(all.size(), 4);
  EXPECT_NEAR(all[0].age.value_or(0), 80.25, 0.01);
  EXPECT_NEAR(all[1].age.value_or(0), 20.25, 0.01);
  EXPECT_FALSE(all[2].age);
  EXPECT_EQ(all[3].age, 0);
}

TEST_F(ClinicalTables, ALaterDateSettlesTheOrderOfAnEarlierOne) {
  const auto all =
      encounters("encounter_id,admitted\n1,01/02/2024\n2,03/02/2024\n3,13/02/2024\n4,\n");
  ASSERT_EQ(all.size(), 4);
  EXPECT_EQ(text(all[0].admitted), "2024-02-01");
  EXPECT_EQ(all[2].id, "3");

  const auto* open = "encounter_id,admitted\n1,2024-01-01\n2,01/02/2024\n3,03/02/2024\n";
  expect_refusal([&] { encounters(open); }, {"row 3", "admitted", "--date-order"});
  EXPECT_EQ(text(encounters(open, {.date_order = DateOrder::mdy})[1].admitted), "2024-01-02");
}

TEST_F(ClinicalTables, WrongEncountersAreRefusedWithTheRemedy) {
  expect_refusal([&] { encounters("csn,admitted\n1,soon\n"); }, {"row 2", "--admitted-column"});
  expect_refusal([&] { encounters("csn,admitted\n,2024-01-05\n"); }, {"row 2", "no ID"});
  expect_refusal([&] { encounters("csn,admitted,discharged\n1,2024-01-05,2024-01-02\n"); },
                 {"row 2", "before the admission"});
}

TEST_F(ClinicalTables, TheHeaderTellsTheKindOfTable) {
  const auto kind = [&](std::string_view header) { return table_kind(file(header)); };
  EXPECT_EQ(kind("hadm_id,text,icd_code\n"), TableKind::reports);
  EXPECT_EQ(kind("a,b\n"), TableKind::reports);
  EXPECT_EQ(kind("Export\nhadm_id,icd9_code\n"), TableKind::diagnoses);
  EXPECT_EQ(kind("hadm_id,admittime,diagnosis\n"), TableKind::encounters);
  EXPECT_EQ(kind("hadm_id,admittime,dx1,dx2\n"), TableKind::encounters_and_diagnoses);
}

}  // namespace
}  // namespace clotscan
