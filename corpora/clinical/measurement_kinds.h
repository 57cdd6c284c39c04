// Gives a measurement's standard name and unit, from measurement_kinds.txt.
#pragma once

#include <cstdint>
#include <limits>
#include <optional>
#include <string>
#include <string_view>

namespace clotscan {

// The data file explains the roles. Their values are part of the model file's format.
enum class MeasurementRole : std::uint8_t { vital, lab, fixed, output };

struct ValueRange {
  double low = -std::numeric_limits<float>::max() / 4;  // So that a difference is a float too.
  double high = std::numeric_limits<float>::max() / 4;

  [[nodiscard]] bool holds(double value) const { return value >= low && value <= high; }
};

// How to read the values that are written under one name, code and unit.
struct MeasurementKind {
  std::string name;  // "temperature". For an unknown kind, its own name and unit.
  std::string unit;
  MeasurementRole role = MeasurementRole::vital;
  bool known = false;
  bool convertible = true;  // False for a known kind in a unit that is not.
  double factor = 1;
  double offset = 0;
  ValueRange possible;  // Both ranges are in the standard unit.
  std::optional<ValueRange> usual;

  [[nodiscard]] double in_standard_unit(double value) const { return (value * factor) + offset; }
};

// That of an unknown kind. The unit is part of it, so that values on two scales never share a
// feature.
std::string own_name(std::string_view name, std::string_view code, std::string_view unit);

// A LOINC code outranks the name: glucose under a code that is not listed may be that of urine.
MeasurementKind measurement_kind(std::string_view name, std::string_view code,
                                 std::string_view unit);

}  // namespace clotscan
