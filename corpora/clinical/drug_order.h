// One order for a drug, as its source wrote it.
#pragma once

#include <optional>
#include <string>

#include "corpora/times.h"

namespace clotscan {

struct DrugOrder {
  std::string encounter_id;  // One of the two IDs may be empty.
  std::string patient_id;
  Time time;  // When it was ordered or started.
  std::string name;
  std::optional<double> dose;  // Of a range such as 600-1200, the lower end.
  std::string unit;            // "mg", "units", "mg/kg", "units/hr".
  std::string route;
  std::string frequency;  // "BID", "q12h", "daily".

  bool operator==(const DrugOrder&) const = default;
};

}  // namespace clotscan
