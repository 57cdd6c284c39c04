// Rows that are one stay or one report, though they do not look alike.
#include "tests/tools/workspace/site.h"
#include "tools/workspace/storage/clinical_rows.h"

namespace clotscan::workspace {
namespace {

class Wards : public Site {
 protected:
  // After importing these rows of the stay: "ward admitted discharged".
  std::string stay_after(std::initializer_list<std::string_view> rows) {
    std::string csv = "encounter_id,ward,admitted,discharged\n";
    for (const std::string_view row : rows) csv += fmt::format("e1,{}\n", row);
    import(csv);
    const Encounter stay = find_encounter(site.database(), Version::current, "e1").value();
    return fmt::format("{} {} {}", stay.ward, to_string(stay.admitted.value()),
                       stay.discharged ? to_string(*stay.discharged) : "open");
  }

  static constexpr std::string_view icu = "ICU,2025-01-01,2025-01-03";
  static constexpr std::string_view ward = "4W,2025-01-03,";
};

TEST_F(Wards, AMoveIsNoDischargeInEitherOrder) {
  EXPECT_EQ(stay_after({icu, ward}), "4W 2025-01-01 open");
  EXPECT_EQ(stay_after({ward, icu}), "4W 2025-01-01 open");
  EXPECT_EQ(stay_after({icu, "SDU,2025-01-03,2025-01-03", ward}), "4W 2025-01-01 open");
}

TEST_F(Wards, ALaterFileShowsThatADischargeWasAMoveButAnOldOneReopensNothing) {
  EXPECT_EQ(stay_after({icu}), "ICU 2025-01-01 2025-01-03");
  EXPECT_EQ(stay_after({icu, ward}), "4W 2025-01-01 open");
  EXPECT_EQ(stay_after({icu, "4W,2025-01-03,2025-01-09"}), "4W 2025-01-01 2025-01-09");
  EXPECT_EQ(stay_after({icu, ward}), "4W 2025-01-01 2025-01-09");
}

TEST_F(Wards, RowsThatRepeatTheAdmissionShareItsDischarge) {
  EXPECT_EQ(stay_after({"ICU,2025-01-01,2025-01-09", "4W,2025-01-01,"}),
            "4W 2025-01-01 2025-01-09");
}

TEST_F(Wards, ARowOfTheWholeStayEndsItsOpenParts) {
  EXPECT_EQ(stay_after({",2025-01-01,2025-01-09", ward}), "4W 2025-01-01 2025-01-09");
}

TEST_F(Site, AnotherSpellingOfAnIdIsTheSameReport) {
  const std::string header = "report_id,patient_id,encounter_id,time,modality,text\n";
  import(header + "A,00123,007,,,No DVT.\nB,00123,007,2025-01-06 08:42,,No PE.\n");
  EXPECT_EQ(import(header + "A,123,7,,,No DVT.\nB,123.0,7,2025-01-06 08:42,,No PE.\n").unchanged,
            2);
  EXPECT_EQ(import(header + "A,123,7,,US,No DVT.\n").updated, 1);
  EXPECT_EQ(view(report_a).report.patient_id, "00123");
  EXPECT_EQ(view(report_a).report.encounter_id, "007");
  EXPECT_EQ(import(header + "A,123,7,,,Acute DVT.\n").new_versions, 1);
  EXPECT_EQ(archive_size(site), 2);
}

}  // namespace
}  // namespace clotscan::workspace
