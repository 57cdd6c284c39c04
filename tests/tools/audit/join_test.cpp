#include "tools/audit/join.h"

#include <gmock/gmock.h>

namespace clotscan::audit {
namespace {

using testing::HasSubstr;

TEST(Join, FindsTheEncounterThatWasUnderWay) {
  const auto at = [](std::string_view text) { return TimeColumn().read(text); };
  const std::vector<Encounter> encounters{
      {"stay", "", at("2024-03-01 10:00"), at("2024-03-05"), Setting::inpatient},
      {"during", "", at("2024-03-03"), {}, Setting::outpatient},
      {"visit", "", at("2024-04-01 09:00"), {}, Setting::outpatient},
      {"first", "", at("2024-05-01"), at("2024-05-03 08:00")},
      {"second", "", at("2024-05-03 20:00"), at("2024-05-09")},
      {"open", "", at("2024-06-01")}};
  const auto joined = [&](std::string_view time) {
    const Join join = join_by_time(at(time), encounters);
    return join.encounter != nullptr ? join.encounter->id : std::string(join.failure);
  };
  EXPECT_EQ(joined("2024-03-03 12:00"), "stay");
  EXPECT_EQ(joined("2024-03-05 23:00"), "stay");
  EXPECT_EQ(joined("2024-02-29 22:00"), "stay");
  EXPECT_EQ(joined("2024-04-01 08:00"), "visit");
  EXPECT_EQ(joined("2024-05-03 07:00"), "first");
  EXPECT_EQ(joined("2024-08-01"), "open");
  EXPECT_THAT(joined("2024-05-03"), HasSubstr("Several"));
  for (const auto* time : {"2024-02-29 09:00", "2024-03-06", "2024-04-02"}) {
    EXPECT_THAT(joined(time), HasSubstr("None"));
  }
  EXPECT_THAT(joined(""), HasSubstr("time"));
}

}  // namespace
}  // namespace clotscan::audit
