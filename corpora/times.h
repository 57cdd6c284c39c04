// Dates and times as people and their programs write them.
#pragma once

#include <chrono>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace clotscan {

// The clock on the wall where it was written. A zone, if one is given, is not applied.
struct Time {
  std::chrono::local_seconds value;
  bool has_clock = false;  // Otherwise only the day is known, and `value` is its start.

  bool operator==(const Time&) const = default;
};

// "2025-01-06", "2025-01-06 08:42" or "2025-01-06 08:42:10".
std::string to_string(const Time& time);
inline std::string time_text(const std::optional<Time>& time) {
  return time ? to_string(*time) : "";
}

// How to read a date whose numbers do not say, such as 01/02/2024: what --date-order names.
enum class DateOrder : std::uint8_t { unknown, dmy, mdy, ymd };

// The order that `text` names; unknown for any other text.
DateOrder parse_date_order(std::string_view text);

// The cells of one column, which share an order. Show it cells until it no longer waits or the
// column ends, and then read them. Every fault is an InputError without a place.
class TimeColumn {
 public:
  explicit TimeColumn(DateOrder order = DateOrder::unknown);

  // Rules out the orders in which the cell is no date, as 13/02/2024 rules out month-first.
  void observe(std::string_view cell);
  // Whether a cell that it was shown needs an order, and none has settled it.
  [[nodiscard]] bool waits() const { return saw_ambiguous_ && orders_.size() > 1; }

  // Unset for an empty cell, and for NA, NULL and their like. Messages say that `flag` names the
  // column.
  [[nodiscard]] std::optional<Time> read(std::string_view cell,
                                         std::string_view flag = "--time-column") const;

 private:
  std::vector<DateOrder> orders_;  // Those that are still possible.
  bool saw_ambiguous_ = false;
};

}  // namespace clotscan
