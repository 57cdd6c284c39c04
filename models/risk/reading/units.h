// Units of measurement in their many spellings, and the factors between them.
#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace clotscan::risk {

bool is_unit(std::string_view text);

// What a value in one unit is multiplied by to be in the other. Unset if they measure different
// things. An unknown unit converts only to itself. `grams_per_mmol` links mass and substance.
std::optional<double> conversion(std::string_view from, std::string_view to,
                                 double grams_per_mmol = 0);

// "Fbg_(g/L)", "HGB [g/dL]" and "hgb_g_dl" have a unit; "Score (day 1)" has none.
struct NameAndUnit {
  std::string name;
  std::string unit;
};

NameAndUnit split_unit(std::string_view column);

}  // namespace clotscan::risk
