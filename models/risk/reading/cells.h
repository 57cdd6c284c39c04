// What one cell of a table of patients says: nothing, yes or no, or a number with a unit.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace clotscan::risk {

enum class DecimalMark : std::uint8_t { unknown, point, comma };

// Trimmed, with ASCII letters in lower case: what two spellings of one category share.
std::string folded(std::string_view cell);

// Empty, "NA", "unknown", "#DIV/0!" and their like. "None" is not: it can be an answer.
bool is_blank(std::string_view cell);

std::optional<bool> read_yes_no(std::string_view cell);

// "13,2 g/dL", "1 234.5" or "<0.01", which counts as its limit.
struct Quantity {
  double value = 0;
  DecimalMark mark = DecimalMark::unknown;  // The one that `value` takes it to have.
  bool ambiguous = false;                   // As "1,234" is: with the other mark it is 1234.
  std::string_view unit;

  static std::optional<Quantity> parse(std::string_view cell);
};

// Unset unless the cell is a date. The order of day and month does not matter.
std::optional<int> read_year(std::string_view cell);

}  // namespace clotscan::risk
