#include "models/prediction_table.h"

#include <gmock/gmock.h>
#include <rapidcheck/gtest.h>

#include "corpora/table/table_writer.h"
#include "models/evidence.h"
#include "tests/support/files.h"

namespace clotscan::models {
namespace {

using testing::EndsWith;

std::string csv_of(const PredictionTable& table, const Report& report,
                   const Prediction& prediction) {
  const test::TempFolder folder;
  TableWriter writer(folder.path() / "out.csv", TableFormat::csv, table.columns());
  RowBatch rows = writer.batch();
  table.add_row(report, prediction, rows);
  writer.append(rows);
  writer.finish();
  return test::read_file(folder.path() / "out.csv");
}

TEST(PredictionTable, UnreadReportHasNoLabelSideOrAcuity) {
  EXPECT_THAT(csv_of({}, {.id = "007"}, {.review_reason = "empty_text"}),
              EndsWith("report_id,label,review,review_reason,side,acuity,evidence\n"
                       "007,,true,empty_text,,,\n"));
}

TEST(PredictionTable, CarriesProbabilityAndInputColumnsUnderFreeNames) {
  const PredictionTable table{
      .fields = {identifying_fields[0]}, .kept = {"Label", "ward"}, .with_probability = true};
  const Report report{
      .id = "1", .text = "CT. Left\r\n  PE.", .patient_id = "p", .kept = {"PE", "4B"}};
  const nlp::Verdict verdict{
      .side = nlp::Side::left, .acuity = nlp::Acuity::unspecified, .evidence = {4, 15}};
  EXPECT_THAT(
      csv_of(table, report, {.label = "urgent", .probability = 0.69999, .reading = {verdict}}),
      EndsWith("evidence,patient_id,probability,input_Label,ward\n"
               "1,urgent,false,,left,unspecified,Left PE.,p,0.6999,PE,4B\n"));
}

TEST(Evidence, FoldsEveryKindOfWhiteSpaceAndControlCharacter) {
  EXPECT_EQ(fold_white_space(" \t혈전\u3000\u00a0있음\x1b\u2028x \n"), "혈전 있음 x");
}

TEST(Evidence, FindingHasEveryField) {
  const nlp::Finding finding{.vessel = nlp::Vessel::basilic,
                             .side = nlp::Side::right,
                             .acuity = nlp::Acuity::acute,
                             .certainty = nlp::Certainty::possible,
                             .change = nlp::Change::decreased,
                             .section = nlp::Section::impression,
                             .catheter_related = true,
                             .span = {1, 3}};
  EXPECT_EQ(findings_json({&finding, 1}, "abc"),
            R"([{"vessel":"basilic","superficial":true,"side":"right","acuity":"acute",)"
            R"("certainty":"possible","change":"decreased","section":"impression",)"
            R"("saddle":false,"catheter_related":true,"right_heart_strain":false,)"
            R"("counts":false,"start":1,"end":3}])");
  EXPECT_EQ(findings_json({}, "abc"), "[]");
}

RC_GTEST_PROP(Evidence, PositionsAreInCodePoints,
              (const std::vector<std::uint8_t>& before, const std::vector<std::uint8_t>& inside)) {
  std::string text;
  const auto append = [&](const std::vector<std::uint8_t>& picks) {
    for (const std::uint8_t pick : picks) text += std::array{"a", "é", "혈", "🫁"}[pick % 4];
    return static_cast<std::uint32_t>(text.size());
  };
  const nlp::Finding finding{.span = {append(before), append(inside)}};
  RC_ASSERT(findings_json({&finding, 1}, text)
                .ends_with("\"start\":" + std::to_string(before.size()) +
                           ",\"end\":" + std::to_string(before.size() + inside.size()) + "}]"));
}

}  // namespace
}  // namespace clotscan::models
