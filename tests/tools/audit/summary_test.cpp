#include "tools/audit/summary.h"

#include <gmock/gmock.h>

namespace clotscan::audit {
namespace {

using testing::HasSubstr;

TEST(Summary, CountsOnlyPositiveEncountersThatHaveCodes) {
  Summary summary;
  summary.add(Status::coded, Label::pe_only, "CT", "2024-01", 5);
  summary.add(Status::mismatch, Label::distal_dvt, "US", "2024-01", 1);
  summary.add(Status::missed, Label::pe_only, "", "2024-02", 2);
  summary.add(Status::no_code_data, Label::pe_only, "CT", "2024-02", 2);
  summary.add(Status::unsupported, Label::no_vte, "CT", "2024-02", 9);
  const std::string text = summary_text(summary);
  for (const auto* part :
       {"rate: 75.0% (6 of 8", "60.0% (6 of 10", "71.4% (5 of 7", "0.0% (0 of 2"}) {
    EXPECT_THAT(text, HasSubstr(part));
  }
  EXPECT_THAT(summary_json({}), HasSubstr(R"("capture":{"coded":0,"positive":0,"rate":null)"));
}

}  // namespace
}  // namespace clotscan::audit
