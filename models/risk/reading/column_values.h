// Turns a column's cells into a feature's values, and keeps account of those that it cannot use.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "models/risk/feature_table.h"
#include "models/risk/reading/text_table.h"

namespace clotscan::risk {

// The level of a category that stands for all those too rare to be named.
inline constexpr std::string_view other_level = "(other)";

enum class Fault : std::uint8_t { unreadable, other_unit, unknown_level, impossible };

// "impossible", to follow "is" or "are".
std::string_view describe(Fault fault);

struct FaultyCell {
  std::size_t row = 0;
  Fault fault = Fault::unreadable;
};

struct ColumnValues {
  FeatureInfo feature;
  std::vector<float> values;  // A faulty cell is missing.
  std::vector<FaultyCell> faults;
  // For a known column whose unit is not stated: the one that its values suggest.
  std::string_view likely_unit;

  [[nodiscard]] std::vector<float> present() const;  // Ascending.
};

// What the spellings of one level share. For sex, that is "female" or "male".
std::string level_of(std::string_view cell, bool is_sex);

// A number is converted to the feature's unit. If that is empty, it becomes the column's own.
// "1,234" with nothing to show its meaning is an InputError.
ColumnValues read_values(const TextTable& table, const TextColumn& column, FeatureInfo feature);

// The rows whose value no patient can have: by a known column's limits, or as a code such as -999.
std::vector<std::size_t> impossible_rows(const ColumnValues& column);
void set_missing(ColumnValues& column, const std::vector<std::size_t>& rows, Fault fault);

// A sentence for each kind of fault, with the rows. It never shows a cell.
void note_faults(const TextTable& table, const ColumnValues& column,
                 std::vector<std::string>& notes);

}  // namespace clotscan::risk
