#include "models/risk/reading/cells.h"

#include <algorithm>
#include <cmath>
#include <initializer_list>

#include "corpora/table/missing_value.h"
#include "corpora/written_time.h"

namespace clotscan::risk {
namespace {

constexpr std::string_view digits = "0123456789";
constexpr std::size_t npos = std::string_view::npos;

bool is_digit(char c) { return c >= '0' && c <= '9'; }

std::size_t leading_digits(std::string_view text) {
  return std::min(text.find_first_not_of(digits), text.size());
}

bool take(std::string_view& text, std::initializer_list<std::string_view> starts) {
  for (const std::string_view start : starts) {
    if (!text.starts_with(start)) continue;
    text.remove_prefix(start.size());
    return true;
  }
  return false;
}

std::string_view without_spaces(std::string_view text) {
  while (take(text, {" ", "\t", "\u00a0", "\u202f"})) {
  }
  while (text.ends_with("\u00a0")) text.remove_suffix(2);
  return trim(text);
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
    if (!is_whole || !take(rest, {" ", "'", "’", "\u00a0", "\u202f"})) break;
    if (leading_digits(rest) != 3) break;
    text = rest;
  }
  return numeral;
}

std::string_view take_exponent(std::string_view& text) {
  std::string_view rest = text;
  if (!take(rest, {"e+", "E+", "e-", "E-", "e", "E"}) || leading_digits(rest) == 0) return {};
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
bool settle_marks(std::string& numeral, Quantity& quantity) {
  const std::size_t last = numeral.find_last_of(".,");
  if (last == npos) return true;
  const bool repeated = numeral.find(numeral[last]) != last;
  const char decimal = (numeral[last] == '.') != repeated ? '.' : ',';
  const char group = decimal == '.' ? ',' : '.';
  quantity.mark = decimal == '.' ? DecimalMark::point : DecimalMark::comma;
  quantity.ambiguous = !repeated && is_grouped(numeral, decimal);
  const std::string_view whole = std::string_view(numeral).substr(0, repeated ? npos : last);
  if (leading_digits(whole) != whole.size() && !is_grouped(whole, group)) return false;
  std::erase(numeral, group);
  std::ranges::replace(numeral, decimal, '.');
  return true;
}

// Laboratories mark a result as high or low after its unit.
std::string_view without_flag(std::string_view unit) {
  for (const std::string_view flag : {" H", " L", " HH", " LL", " (H)", " (L)", "*", "↑", "↓"}) {
    if (unit.ends_with(flag)) return unit.substr(0, unit.size() - flag.size());
  }
  return unit;
}

// "/80" of a blood pressure, "-59" of an age band and ":30" of a clock are not units.
bool could_be_unit(std::string_view unit) {
  constexpr std::size_t longest = 20;
  if (unit.empty()) return true;
  if (unit.size() > longest) return false;
  if (unit.starts_with("10")) return unit.find('/') != npos;
  if (unit.front() == '/') return unit.size() > 1 && !is_digit(unit[1]);
  return std::string_view("0123456789+-:=(").find(unit.front()) == npos;
}

}  // namespace

std::string folded(std::string_view cell) {
  std::string text(without_spaces(cell));
  for (char& c : text) c = c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c;
  return text;
}

bool is_among(std::string_view word, std::string_view list) {
  while (!list.empty()) {
    const std::size_t end = std::min(list.find(' '), list.size());
    if (list.substr(0, end) == word) return true;
    list.remove_prefix(std::min(end + 1, list.size()));
  }
  return false;
}

bool is_blank(std::string_view cell) {
  if (!cell.empty() && is_digit(cell.front())) return false;
  std::string text = folded(cell);
  if (text == "none") return false;
  if (is_missing(text)) return true;
  std::ranges::replace(text, ' ', '_');
  return is_among(text,
                  "na n.a. #n/a <na> nat \\n ? -- – — / unk unknown missing nd n.d. not_done "
                  "not_measured not_recorded not_available pending #div/0! #value! #num! #ref! "
                  "#null!");
}

std::optional<bool> read_yes_no(std::string_view cell) {
  const std::string text = folded(cell);
  if (is_among(text, "1 1.0 1,0 1.00 1,00 y yes t true pos positive present + ja wahr oui vrai")) {
    return true;
  }
  if (is_among(text,
               "0 0.0 0,0 0.00 0,00 n no f false neg negative absent none nein falsch non "
               "faux")) {
    return false;
  }
  return std::nullopt;
}

std::optional<Quantity> Quantity::parse(std::string_view cell) {
  std::string_view text = without_spaces(cell);
  if (take(text, {"<=", ">=", "<", ">", "≤", "≥", "~"})) text = without_spaces(text);
  const bool negative = take(text, {"-", "−"});
  if (!negative) take(text, {"+"});

  Quantity quantity;
  std::string numeral = take_numeral(text);
  if (!settle_marks(numeral, quantity)) return std::nullopt;
  const std::string_view exponent = take_exponent(text);
  quantity.ambiguous = quantity.ambiguous && exponent.empty();
  const auto value = parse_number<double>(numeral.append(exponent));
  quantity.unit = without_spaces(without_flag(text));
  // Room is left for conversions and squares in single precision.
  constexpr double largest = 1e18;
  if (!value || *value > largest || !could_be_unit(quantity.unit)) return std::nullopt;
  quantity.value = negative ? -*value : *value;
  return quantity;
}

std::optional<int> read_year(std::string_view cell) {
  const auto written = WrittenTime::parse(cell);
  if (!written) return std::nullopt;
  for (const DateOrder order : {DateOrder::dmy, DateOrder::mdy, DateOrder::ymd}) {
    if (const auto time = written->in_order(order)) {
      return static_cast<int>(
          std::chrono::year_month_day(std::chrono::floor<std::chrono::days>(time->value)).year());
    }
  }
  return std::nullopt;
}

}  // namespace clotscan::risk
