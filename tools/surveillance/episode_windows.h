// The time between two events, of which either may have a day but no time of day.
#pragma once

#include <chrono>

#include "corpora/times.h"

namespace clotscan::surveillance {

// By the calendar: from one evening to the next morning is a day.
inline std::chrono::days::rep days_between(const Time& from, const Time& to) {
  using std::chrono::days;
  return (floor<days>(to.value) - floor<days>(from.value)).count();
}

// In whole days unless both have a clock, so a window is passed only once it surely is.
inline std::chrono::seconds time_between(const Time& from, const Time& to) {
  if (from.has_clock && to.has_clock) return to.value - from.value;
  return std::chrono::days(days_between(from, to));
}

}  // namespace clotscan::surveillance
