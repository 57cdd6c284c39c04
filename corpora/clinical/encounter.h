// One stay in hospital, or one visit.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "corpora/times.h"

namespace clotscan {

// An emergency visit that led to a stay is inpatient. Observation and day cases are outpatient.
enum class Setting : std::uint8_t { unknown, inpatient, outpatient, emergency };
enum class Sex : std::uint8_t { unknown, female, male };

struct Encounter {
  std::string id;  // Both IDs are as plain_id() leaves them.
  std::string patient_id;
  std::optional<Time> admitted;
  std::optional<Time> discharged;  // Unset while the patient is still there.
  Setting setting = Setting::unknown;
  std::string ward;
  std::optional<double> age;  // In years, at admission: as given, or from the date of birth.
  Sex sex = Sex::unknown;

  bool operator==(const Encounter&) const = default;
};

// Unknown is the empty string.
constexpr std::string_view name(Setting setting) {
  constexpr std::array<std::string_view, 4> names{"", "inpatient", "outpatient", "emergency"};
  return names[static_cast<std::size_t>(setting)];
}
constexpr std::string_view name(Sex sex) {
  constexpr std::array<std::string_view, 3> names{"", "female", "male"};
  return names[static_cast<std::size_t>(sex)];
}

inline constexpr double oldest_age = 125;

// In years. `written` is the cell that `born` was read from: a year of two digits is put before the
// admission. Unset for an age that nobody has.
std::optional<double> age_at(const Time& admitted, const Time& born, std::string_view written);

// These read name(), and "IP", "Outpatient Visit", "ED", "F", "Male" and their like.
Setting parse_setting(std::string_view text);
Sex parse_sex(std::string_view text);

}  // namespace clotscan
