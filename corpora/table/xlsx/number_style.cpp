#include "corpora/table/xlsx/number_style.h"

#include <fmt/chrono.h>

#include <algorithm>
#include <chrono>
#include <cmath>
#include <ranges>

#include "corpora/ascii.h"
#include "corpora/table/cell_text.h"

namespace clotscan::xlsx {
namespace {

// Stand-ins for the built-in formats of ECMA-376, 18.8.30. Those from 27 on are East Asian.
std::string_view built_in_code(std::size_t id) {
  if (id == 22) return "y h";
  if ((id >= 18 && id <= 21) || id == 32 || id == 33 || (id >= 45 && id <= 47)) return "h";
  if ((id >= 14 && id <= 17) || (id >= 27 && id <= 36) || (id >= 50 && id <= 58)) return "y";
  return {};
}

std::string fill_mask(std::string mask, std::string digits) {
  for (char& place : std::views::reverse(mask)) {
    if (place != '0' || digits.empty()) continue;
    place = digits.back();
    digits.pop_back();
  }
  return mask.insert(mask.find_first_of("0123456789"), digits);
}

}  // namespace

NumberStyle::NumberStyle(std::size_t id, std::string_view code) {
  if (code.empty()) code = built_in_code(id);
  std::string symbols;  // What has a meaning in the format for positive numbers,
  std::string shown;    // and the same with the literal text between.
  for (std::size_t at = 0; at < code.size() && code[at] != ';'; ++at) {
    if (code[at] == '"' || code[at] == '[') {
      const std::size_t end = std::min(code.find(code[at] == '"' ? '"' : ']', at + 1), code.size());
      if (code[at] == '"') shown += code.substr(at + 1, end - at - 1);
      at = end;
    } else if (code[at] == '\\') {
      shown += code.substr(++at, 1);
    } else if (code[at] == '_' || code[at] == '*') {
      ++at;  // Padding.
    } else {
      symbols += code[at];
      shown += code[at];
    }
  }
  shows_date_ = symbols.find_first_of("yYdD") != std::string::npos;
  shows_clock_ = symbols.find_first_of("hHsS") != std::string::npos;
  // A single 0 only rounds, and a digit in the literal text would be taken for a place.
  const auto places = std::ranges::count(symbols, '0');
  if (places > 1 && symbols.find_first_not_of("0- /") == std::string::npos &&
      std::ranges::count_if(shown, is_digit) == places) {
    digit_mask_ = shown;
  }
}

std::string NumberStyle::text(double value, bool counts_from_1904) const {
  namespace chrono = std::chrono;
  constexpr double year_10000 = 2'958'466;
  if ((shows_date_ || shows_clock_) && value >= 0 && value < year_10000) {
    const chrono::seconds elapsed(std::llround(value * 86'400));
    if (!shows_date_ && value < 1) return fmt::format("{:%T}", elapsed);
    // Excel counts a 29 February 1900 that never was.
    const chrono::sys_days zero = counts_from_1904
                                      ? chrono::year(1904) / 1 / 1
                                      : chrono::year(1899) / 12 / (value < 60 ? 31 : 30);
    const bool has_clock = shows_clock_ || value != std::trunc(value);
    return has_clock ? fmt::format("{:%F %T}", zero + elapsed)
                     : fmt::format("{:%F}", zero + elapsed);
  }
  const std::string plain = number_text(value);
  const bool digits_only =
      !plain.empty() && plain.find_first_not_of("0123456789") == std::string::npos;
  return digits_only && !digit_mask_.empty() ? fill_mask(digit_mask_, plain) : plain;
}

}  // namespace clotscan::xlsx
