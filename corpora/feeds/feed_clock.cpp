#include "corpora/feeds/feed_clock.h"

#include <unicode/ucal.h>
#include <unicode/unistr.h>

#include <algorithm>
#include <array>

#include "corpora/ascii.h"
#include "corpora/error.h"
#include "corpora/table/cell_text.h"

namespace clotscan {
namespace {

using namespace std::chrono;

bool take(std::string_view& text, std::string_view signs) {
  if (text.empty() || signs.find(text.front()) == signs.npos) return false;
  text.remove_prefix(1);
  return true;
}

// Two digits, which may follow one of `signs`.
std::optional<int> take_pair(std::string_view& text, std::string_view signs) {
  std::string_view rest = text;
  take(rest, signs);
  if (rest.size() < 2 || !is_digit(rest[0]) || !is_digit(rest[1])) return std::nullopt;
  text = rest.substr(2);
  return ((rest[0] - '0') * 10) + (rest[1] - '0');
}

// It stays in `text` if it is wrong.
std::optional<minutes> take_offset(std::string_view& text) {
  if (take(text, "Zz")) return 0min;
  std::string_view rest = text;
  const int sign = rest.starts_with('-') ? -1 : 1;
  const auto hour = take(rest, "+-") ? take_pair(rest, "") : std::nullopt;
  const int minute = take_pair(rest, ":").value_or(0);
  if (!hour || *hour > 14 || minute > 59) return std::nullopt;
  text = rest;
  return sign * (hours(*hour) + minutes(minute));
}

std::shared_ptr<void*> open_calendar(const char16_t* zone, std::int32_t length) {
  UErrorCode status = U_ZERO_ERROR;
  return {ucal_open(zone, length, "", UCAL_GREGORIAN, &status), ucal_close};
}

}  // namespace

std::optional<FeedTime> FeedTime::parse(std::string_view text, std::string_view field) {
  text = trim(text);
  // Some senders write a time that is missing as zeros.
  if (text.find_first_not_of('0') == text.npos) return std::nullopt;
  const std::string_view dash = text.size() > 4 && text[4] == '-' ? "-" : "";
  const std::array<std::string_view, 7> signs{"", "", dash, dash, "T ", ":", ":"};
  std::array<int, 7> numbers{0, 0, 1, 1};
  std::size_t count = 0;
  for (; count < numbers.size(); ++count) {
    const auto pair = take_pair(text, signs[count]);
    if (!pair) break;
    numbers[count] = *pair;
  }
  FeedTime time;
  if (count == numbers.size() && take(text, ".")) {
    time.fraction = text.substr(0, text.find_first_not_of("0123456789"));
    text.remove_prefix(time.fraction.size());
  }
  time.offset = take_offset(text);
  const auto [century, in_century, month_number, day_number, hour, minute, second] = numbers;
  const year_month_day date = year((century * 100) + in_century) / month_number / day_number;
  const seconds clock = hours(hour) + minutes(minute) + seconds(second);
  if (!text.empty() || count < 2 || century < 18 || century > 29 || !date.ok() || clock > 24h ||
      minute > 59 || second > 60) {
    throw InputError("{} is not a time in the standard's form, with the year first; correct it",
                     field);
  }
  if (count < 4) return std::nullopt;
  time.written = {local_days(date) + clock, count > 4};
  return time;
}

std::string sortable(const std::optional<FeedTime>& time, std::optional<minutes> assumed) {
  if (!time) return {};
  const minutes offset = time->offset.value_or(assumed.value_or(0min));
  std::string text = to_string(Time{time->written.value - offset, true});
  if (text.size() == std::string_view("2025-01-06 08:42").size()) text += ":00";
  const std::string_view digits =
      time->fraction.substr(0, time->fraction.find_last_not_of('0') + 1);
  if (!digits.empty()) text.append(".") += digits.substr(0, 9);
  return text;
}

FeedClock::FeedClock(const std::string& zone) : is_named_(!zone.empty()) {
  if (!is_named_) return;
  const icu::UnicodeString id = icu::UnicodeString::fromUTF8(zone);
  std::array<char16_t, 128> canonical{};
  UErrorCode status = U_ZERO_ERROR;
  ucal_getCanonicalTimeZoneID(id.getBuffer(), id.length(), canonical.data(), canonical.size(),
                              nullptr, &status);
  if (U_FAILURE(status)) {
    throw UsageError("--time-zone {} is not known; try America/Chicago, Asia/Seoul or UTC", zone);
  }
  calendar_ = open_calendar(id.getBuffer(), id.length());
}

std::string FeedClock::local(const std::optional<FeedTime>& time) {
  if (!time) return {};
  if (!time->written.has_clock || !time->offset) return to_string(time->written);
  if (!is_named_ && *time->offset != 0min) {
    if (!first_offset_) first_offset_ = time->offset;
    has_mixed_zones_ = has_mixed_zones_ || abs(*time->offset - *first_offset_) > 1h;
    return to_string(time->written);
  }
  UErrorCode status = U_ZERO_ERROR;
  if (!calendar_) {
    calendar_ = open_calendar(nullptr, 0);
    std::array<char16_t, 128> id{};
    const auto length = ucal_getTimeZoneID(calendar_.get(), id.data(), id.size(), &status);
    icu::UnicodeString(id.data(), std::min<std::int32_t>(length, id.size()))
        .toUTF8String(assumed_zone_);
  }
  const local_seconds utc = time->written.value - *time->offset;
  ucal_setMillis(calendar_.get(), static_cast<UDate>(milliseconds(utc.time_since_epoch()).count()),
                 &status);
  const milliseconds offset(ucal_get(calendar_.get(), UCAL_ZONE_OFFSET, &status) +
                            ucal_get(calendar_.get(), UCAL_DST_OFFSET, &status));
  return to_string(Time{utc + floor<seconds>(offset), true});
}

}  // namespace clotscan
