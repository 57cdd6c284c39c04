#include "models/risk/reading/cells.h"

#include <algorithm>
#include <cmath>

#include "corpora/ascii.h"
#include "corpora/clinical/measurement_text.h"
#include "corpora/clinical/written_number.h"
#include "corpora/table/missing_value.h"
#include "corpora/written_time.h"

namespace clotscan::risk {
namespace {

constexpr std::size_t npos = std::string_view::npos;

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

std::string folded(std::string_view cell) { return lower_case(without_spaces(cell)); }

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
  std::string_view text = without_limit_sign(cell);
  const auto number = WrittenNumber::take(text);
  const std::string_view unit = without_spaces(without_flag(text));
  // Room is left for conversions and squares in single precision.
  constexpr double largest = 1e18;
  if (!number || std::abs(number->value) > largest || !could_be_unit(unit)) return std::nullopt;
  Quantity quantity{.value = number->value, .ambiguous = number->ambiguous, .unit = unit};
  if (number->decimal_sign == '.') quantity.mark = DecimalMark::point;
  if (number->decimal_sign == ',') quantity.mark = DecimalMark::comma;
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
