#include "corpora/times.h"

#include <fmt/compile.h>

#include <algorithm>

#include "corpora/ascii.h"
#include "corpora/error.h"
#include "corpora/table/missing_value.h"
#include "corpora/written_time.h"

namespace clotscan {
namespace {

using namespace std::chrono;

// What the cell means in each of `orders`, each meaning once.
std::vector<Time> meanings(const WrittenTime& written, const std::vector<DateOrder>& orders) {
  std::vector<Time> times;
  for (const DateOrder order : orders) {
    const auto time = written.in_order(order);
    if (time && std::ranges::count(times, *time) == 0) times.push_back(*time);
  }
  return times;
}

// 30/01/24 may be in 2024 or in 2030, but no examination is in the future.
bool is_far_ahead(const Time& time) {
  return time.value.time_since_epoch() > system_clock::now().time_since_epoch() + days(2);
}

// The short way for 2025-01-06, 2025-01-06 08:42 and 2025-01-06T08:42:10, which tables of
// measurements hold by the million. Whatever it passes over goes the long way.
std::optional<Time> read_iso(std::string_view cell) {
  constexpr std::string_view form = "0000-00-00 00:00:00";
  if (cell.size() != 10 && cell.size() != 16 && cell.size() != form.size()) return std::nullopt;
  for (std::size_t at = 0; at < cell.size(); ++at) {
    const char c = cell[at];
    const bool fits = form[at] == '0' ? is_digit(c) : c == form[at];
    if (!fits && (at != 10 || c != 'T')) return std::nullopt;
  }
  const auto pair = [&](std::size_t at) {
    return at < cell.size() ? ((cell[at] - '0') * 10) + (cell[at + 1] - '0') : 0;
  };
  const year_month_day date = year((pair(0) * 100) + pair(2)) / pair(5) / pair(8);
  if (!date.ok() || pair(0) < 18 || pair(0) > 29 || pair(11) > 23 || pair(14) > 59 ||
      pair(17) > 59) {
    return std::nullopt;
  }
  return Time{local_days(date) + hours(pair(11)) + minutes(pair(14)) + seconds(pair(17)),
              cell.size() > 10};
}

}  // namespace

std::string to_string(const Time& time) {
  const local_days midnight = floor<days>(time.value);
  const year_month_day date(midnight);
  const hh_mm_ss clock(time.value - midnight);
  std::string text =
      fmt::format(FMT_COMPILE("{:04}-{:02}-{:02} {:02}:{:02}:{:02}"), static_cast<int>(date.year()),
                  static_cast<unsigned>(date.month()), static_cast<unsigned>(date.day()),
                  clock.hours().count(), clock.minutes().count(), clock.seconds().count());
  const std::string_view unsaid = !time.has_clock         ? " 00:00:00"
                                  : clock.seconds() == 0s ? ":00"
                                                          : "";
  text.resize(text.size() - unsaid.size());
  return text;
}

DateOrder parse_date_order(std::string_view text) {
  if (text == "dmy") return DateOrder::dmy;
  if (text == "mdy") return DateOrder::mdy;
  return text == "ymd" ? DateOrder::ymd : DateOrder::unknown;
}

TimeColumn::TimeColumn(DateOrder order) : orders_{order} {
  if (order == DateOrder::unknown) orders_ = {DateOrder::dmy, DateOrder::mdy, DateOrder::ymd};
}

void TimeColumn::observe(std::string_view cell) {
  if (cell.size() > 7 && cell[4] == '-' && cell[7] == '-') return;  // The year comes first.
  const auto written = orders_.size() > 1 ? WrittenTime::parse(cell) : std::nullopt;
  if (!written) return;
  std::vector<DateOrder> left = orders_;
  std::erase_if(left, [&](DateOrder order) { return !written->in_order(order); });
  if (left.empty()) return;
  if (left.back() == DateOrder::ymd && meanings(*written, left).size() > 1 &&
      is_far_ahead(*written->in_order(DateOrder::ymd))) {
    left.pop_back();
  }
  orders_ = std::move(left);
  saw_ambiguous_ = saw_ambiguous_ || meanings(*written, orders_).size() > 1;
}

std::optional<Time> TimeColumn::read(std::string_view cell, std::string_view flag) const {
  if (const auto time = read_iso(cell)) return time;
  if (is_missing(cell)) return std::nullopt;
  const auto written = WrittenTime::parse(cell);
  const auto times = written ? meanings(*written, orders_) : std::vector<Time>();
  if (times.size() == 1) return times[0];
  if (times.size() > 1) {
    throw InputError(
        "the date can be read in more than one order, and its column does not settle which; "
        "pass --date-order dmy, mdy or ymd");
  }
  if (written && !meanings(*written, TimeColumn().orders_).empty()) {
    throw InputError(
        "the date's day and month are in another order than the rest of its column, or than "
        "--date-order says; write them all in one order");
  }
  throw InputError(
      "the time is not a date such as 2025-01-06 08:42; correct it, or name another column with "
      "{} (none for no column)",
      flag);
}

}  // namespace clotscan
