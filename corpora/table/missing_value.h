// The ways in which programs write that a cell has no value.
#pragma once

#include <array>

#include "corpora/ascii.h"
#include "corpora/table/cell_text.h"

namespace clotscan {

inline constexpr auto missing_spellings = std::to_array<std::string_view>(
    {"", "-", ".", "NA", "N/A", "n/a", "#N/A", "NULL", "null", "\\N", "None", "NaT", "NaN", "nan"});

inline bool is_missing(std::string_view cell) {
  cell = trim(cell);
  if (cell.size() > 4 || (!cell.empty() && is_digit(cell.front()))) return false;
  return std::ranges::count(missing_spellings, cell) > 0;
}

}  // namespace clotscan
