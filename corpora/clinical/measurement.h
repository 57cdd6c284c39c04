// One timed vital sign or laboratory result, as its source wrote it.
#pragma once

#include <optional>
#include <string_view>

#include "corpora/times.h"

namespace clotscan {

// Tables of these run to hundreds of millions of rows, so the texts are views, which whoever hands
// out the record keeps alive. MeasurementKinds gives the standard name and unit.
struct Measurement {
  std::string_view encounter_id;  // One of the two IDs may be empty.
  std::string_view patient_id;
  Time time;                     // When it was taken.
  std::optional<Time> recorded;  // When the value could first be seen, if the source says.
  bool elapsed = false;          // `time` counts from the admission, which is at the epoch.
  std::string_view name;         // One of the name and the code may be empty.
  std::string_view code;         // LOINC.
  std::optional<double> value;   // Unset for a result in words. "<0.5" is 0.5.
  std::string_view unit;
  std::optional<bool> abnormal;  // By the source's flag or reference range, if it has either.
};

}  // namespace clotscan
