// The studies' columns under their usual names, with their units and what a living patient can
// have.
#pragma once

#include <array>
#include <string_view>

namespace clotscan::risk {

struct KnownColumn {
  std::string_view names;  // As column_key gives them.
  // Those that it is often written in without saying so. The numbers below are in the first.
  std::array<std::string_view, 3> units;
  double typical = 0;
  double lowest = 0;
  double highest = 0;
  double grams_per_mmol = 0;

  // The unit in which a column's median, which is above 0, is nearest to the typical value.
  [[nodiscard]] std::string_view likely_unit(double median) const;
};

// Null for any other column.
const KnownColumn* find_known(std::string_view column);

extern const KnownColumn& sex_column;
extern const KnownColumn& first_score_column;
extern const KnownColumn& discharge_score_column;

}  // namespace clotscan::risk
