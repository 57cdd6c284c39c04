#include "corpora/times.h"

#include <gtest/gtest.h>
#include <rapidcheck/gtest.h>

#include "tests/corpora/refusal.h"

namespace clotscan {
namespace {

using testing::ElementsAre;

std::vector<std::string> read(const std::vector<std::string>& cells,
                              DateOrder order = DateOrder::unknown) {
  TimeColumn column(order);
  for (const std::string& cell : cells) column.observe(cell);
  std::vector<std::string> times;
  for (const std::string& cell : cells) {
    const auto time = column.read(cell);
    times.push_back(time ? to_string(*time) : "");
  }
  return times;
}

TEST(Times, ADayIsReadInItsUsualSpellings) {
  // 45663 is the day's number in a spreadsheet.
  for (const char* cell : {"2025-01-06", " 2025/1/6 ", "2025. 1. 6.", "20250106", "20250106.0",
                           "6 Jan 2025", "06-JAN-25", "06JAN2025", "January 6th, 2025",
                           "Monday, 6 January 2025", "2025-Jan-06", "2025년 1월 6일", "45663"}) {
    EXPECT_THAT(read({cell}), ElementsAre("2025-01-06")) << cell;
  }
}

TEST(Times, AClockIsReadAsWrittenWhateverItsZone) {
  for (const char* cell :
       {"2025-01-06 15:00", "2025-01-06T15:00:00.123Z", "2025-01-06T15:00:00+09:00",
        "2025-01-06 15:00:00 -0500", "Jan 6, 2025 at 3:00\u202fPM", "6 Jan 2025 3 p.m.",
        "202501061500", "20250106150000.000-0500", "20250106T150000", "2025-01-06 1500",
        "06JAN2025:15:00:00", "Mon Jan 6 15:00:00 UTC 2025", "2025-01-06 오후 3:00", "45663.625",
        "1736175600", "1736175600000"}) {
    EXPECT_THAT(read({cell}), ElementsAre("2025-01-06 15:00")) << cell;
  }
  EXPECT_THAT(read({"2025-01-06 12:05 AM", "2025-01-06 12:05:09 PM"}),
              ElementsAre("2025-01-06 00:05", "2025-01-06 12:05:09"));
}

TEST(Times, TheRestOfTheColumnSettlesTheOrder) {
  EXPECT_THAT(read({"01/02/2024", "NA", "13/02/2024"}),
              ElementsAre("2024-02-01", "", "2024-02-13"));
  EXPECT_THAT(read({"1/2/24", "2/13/24"}), ElementsAre("2024-01-02", "2024-02-13"));
  EXPECT_THAT(read({"03/03/2024"}), ElementsAre("2024-03-03"));
  EXPECT_THAT(read({"01.02.2024"}, DateOrder::mdy), ElementsAre("2024-01-02"));
  EXPECT_THAT(read({"25/01/06"}, DateOrder::ymd), ElementsAre("2025-01-06"));
}

TEST(Times, AnOrderIsNeverGuessed) {
  test::expect_refusal([] { read({"01/02/2024", "2024-02-13"}); }, {"--date-order dmy"});
  test::expect_refusal([] { read({"25/01/06"}); }, {"--date-order dmy"});
  test::expect_refusal([] { read({"13/02/2024", "02/13/2024"}); }, {"another order"});
}

TEST(Times, WhatIsNoDateIsRefused) {
  for (const char* cell :
       {"08:42", "2025-02-30", "2025-01", "2025", "yesterday", "2025-01-06 25:00",
        "2025-01-06 8.42", "06012025", "99999999999999999999"}) {
    test::expect_refusal([&] { read({cell}); }, {"--time-column"});
  }
}

RC_GTEST_PROP(Times, WhatIsWrittenIsReadBack, ()) {
  const std::chrono::seconds since(
      *rc::gen::resize(100, rc::gen::inRange<std::int64_t>(-2'000'000'000, 8'000'000'000)));
  const Time time{std::chrono::local_seconds(since), true};
  RC_ASSERT(TimeColumn().read(to_string(time)) == time);
}

RC_GTEST_PROP(Times, ReadsAnIsoTimeAsItDoesWithSlashes, ()) {
  const auto up_to = [](int most) { return *rc::gen::resize(100, rc::gen::inRange(0, most + 1)); };
  std::string cell = fmt::format("{}-{:02}-{:02} {:02}:{:02}:{:02}", 1700 + up_to(1400), up_to(13),
                                 up_to(32), up_to(25), up_to(61), up_to(61));
  cell.resize(*rc::gen::element(10, 16, 19));
  const auto read = [&]() -> std::optional<Time> {
    try {
      return TimeColumn().read(cell);
    } catch (const InputError&) {
      return std::nullopt;
    }
  };
  const std::optional<Time> with_dashes = read();
  cell[4] = cell[7] = '/';
  RC_ASSERT(with_dashes == read());
}

}  // namespace
}  // namespace clotscan
