#include "corpora/clinical/written_number.h"

#include <algorithm>
#include <cmath>
#include <initializer_list>
#include <string>

#include "corpora/ascii.h"
#include "corpora/table/cell_text.h"

namespace clotscan {
namespace {

constexpr std::string_view digits = "0123456789";
constexpr std::size_t npos = std::string_view::npos;

std::size_t leading_digits(std::string_view text) {
  return std::min(text.find_first_not_of(digits), text.size());
}

bool take_any(std::string_view& text, std::initializer_list<std::string_view> starts) {
  for (const std::string_view start : starts) {
    if (!text.starts_with(start)) continue;
    text.remove_prefix(start.size());
    return true;
  }
  return false;
}

// Digits, points and commas. Spaces and apostrophes between thousands are dropped.
std::string take_numeral(std::string_view& text) {
  std::string numeral;
  while (!text.empty()) {
    if (is_digit(text.front()) || text.front() == '.' || text.front() == ',') {
      numeral += text.front();
      text.remove_prefix(1);
      continue;
    }
    std::string_view rest = text;
    const bool is_whole = !numeral.empty() && leading_digits(numeral) == numeral.size();
    if (!is_whole || !take_any(rest, {" ", "'", "’", "\u00a0", "\u202f"})) break;
    if (leading_digits(rest) != 3) break;
    text = rest;
  }
  return numeral;
}

std::string_view take_exponent(std::string_view& text) {
  std::string_view rest = text;
  if (!take_any(rest, {"e+", "E+", "e-", "E-", "e", "E"}) || leading_digits(rest) == 0) return {};
  const std::string_view exponent =
      text.substr(0, text.size() - rest.size() + leading_digits(rest));
  text.remove_prefix(exponent.size());
  return exponent;
}

// Whether `mark` stands between thousands, and only there.
bool is_grouped(std::string_view whole, char mark) {
  const std::size_t first = leading_digits(whole);
  if (first == 0 || first > 3 || whole.front() == '0') return false;
  for (whole.remove_prefix(first); !whole.empty(); whole.remove_prefix(4)) {
    if (whole.front() != mark || leading_digits(whole.substr(1)) != 3) return false;
  }
  return true;
}

// Leaves the numeral as from_chars reads it. False if its marks make no number.
bool settle_marks(std::string& numeral, WrittenNumber& number) {
  const std::size_t last = numeral.find_last_of(".,");
  if (last == npos) return true;
  const bool repeated = numeral.find(numeral[last]) != last;
  const char decimal = (numeral[last] == '.') != repeated ? '.' : ',';
  const char group = decimal == '.' ? ',' : '.';
  number.decimal_sign = decimal;
  number.ambiguous = !repeated && is_grouped(numeral, decimal);
  const std::string_view whole = std::string_view(numeral).substr(0, repeated ? npos : last);
  if (leading_digits(whole) != whole.size() && !is_grouped(whole, group)) return false;
  std::erase(numeral, group);
  std::ranges::replace(numeral, decimal, '.');
  return true;
}

}  // namespace

std::string_view without_spaces(std::string_view text) {
  while (take_any(text, {" ", "\t", "\u00a0", "\u202f"})) {
  }
  while (text.ends_with("\u00a0")) text.remove_suffix(2);
  return trim(text);
}

std::string_view without_limit_sign(std::string_view text) {
  text = without_spaces(text);
  return take_any(text, {"<=", ">=", "<", ">", "≤", "≥", "~"}) ? without_spaces(text) : text;
}

std::optional<WrittenNumber> WrittenNumber::take(std::string_view& text) {
  const bool negative = take_any(text, {"-", "−"});
  if (!negative) take_any(text, {"+"});
  WrittenNumber number;
  std::string numeral = take_numeral(text);
  if (!settle_marks(numeral, number)) return std::nullopt;
  const std::string_view exponent = take_exponent(text);
  number.ambiguous = number.ambiguous && exponent.empty();
  const auto value = parse_number<double>(numeral.append(exponent));
  if (!value) return std::nullopt;
  number.value = negative ? -*value : *value;
  return number;
}

double WrittenNumber::as_thousands() const { return std::round(value * 1000); }

}  // namespace clotscan
