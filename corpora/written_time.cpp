#include "corpora/written_time.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <vector>

#include "corpora/ascii.h"
#include "corpora/table/cell_text.h"

namespace clotscan {
namespace {

using namespace std::chrono;
using Number = WrittenTime::Number;

constexpr std::string_view digits = "0123456789";
constexpr std::size_t longest_cell = 80;

constexpr auto month_names =
    std::to_array<std::string_view>({"january", "february", "march", "april", "may", "june", "july",
                                     "august", "september", "october", "november", "december"});
constexpr auto day_names = std::to_array<std::string_view>(
    {"monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday"});
constexpr auto fillers = std::to_array<std::string_view>(
    {"t",   "z",   "m",   "at",  "of",   "st",   "nd",   "rd",  "th",  "utc",
     "gmt", "bst", "cet", "kst", "cest", "jst",  "ist",  "est", "edt", "cst",
     "cdt", "mst", "mdt", "pst", "pdt",  "aest", "aedt", "월",  "일"});

bool is_letter(char c) { return is_lower(c) || !is_ascii(c); }

// The place of the name that `word` spells or shortens.
std::optional<int> find_name(std::span<const std::string_view> names, std::string_view word) {
  const auto found = std::ranges::find_if(
      names, [&](std::string_view name) { return word.size() >= 3 && name.starts_with(word); });
  return found == names.end() ? std::nullopt : std::optional<int>(found - names.begin());
}

// In lower case, and with plain spaces for the no-break ones that formatters put before "PM".
std::string simplify(std::string_view cell) {
  std::string text = lowered(std::string(cell));
  for (const std::string_view space : {"\u00a0", "\u202f"}) {
    for (std::size_t at = 0; (at = text.find(space, at)) != text.npos;) {
      text.replace(at, space.size(), " ");
    }
  }
  return std::string(trim(text));
}

// A spreadsheet's count of days, or Unix time in seconds or, as pandas writes it, milliseconds.
std::optional<Time> parse_count(std::string_view text) {
  const auto count = parse_number<double>(text);
  const std::size_t whole = std::min(text.find_first_not_of(digits), text.size());
  if (!count) return std::nullopt;
  if (whole == 5 && *count > 20'000) {
    constexpr local_days start(1899y / December / 30);
    return Time{start + seconds(std::llround(*count * 86'400)), *count != std::floor(*count)};
  }
  // From 19 on, ten digits are a year, month, day and hour.
  if (whole != 13 && (whole != 10 || text >= "19")) return std::nullopt;
  return Time{local_seconds(seconds(std::llround(*count / (whole == 13 ? 1000 : 1)))), true};
}

enum class Half : std::uint8_t { unstated, am, pm };

// Reads a cell from left to right, sorting what it meets into date and clock.
class Scanner {
 public:
  explicit Scanner(std::string_view text) : rest_(text) {}

  bool scan() {
    while (!rest_.empty()) {
      if (is_digit(rest_[0])) {
        if (!take_digits()) return false;
      } else if (is_letter(rest_[0])) {
        if (!take_word()) return false;
      } else if (!skip(" \t/-.,:")) {
        return false;
      }
    }
    return true;
  }

  // False if the clock is no time of day.
  bool read_clock(std::optional<seconds>& out) const {
    if (clock_.empty()) return half_ == Half::unstated;
    int hour = clock_[0];
    const int minute = clock_.size() > 1 ? clock_[1] : 0;
    const int second = clock_.size() > 2 ? clock_[2] : 0;
    if (half_ != Half::unstated && hour <= 12) hour = hour % 12 + (half_ == Half::pm ? 12 : 0);
    out = hours(hour) + minutes(minute) + seconds(second);
    return clock_.size() <= 3 && minute < 60 && second <= 60 && *out <= hours(24);
  }

  std::vector<Number> date;
  DateOrder order = DateOrder::unknown;

 private:
  bool skip(std::string_view characters) {
    if (rest_.empty() || characters.find(rest_[0]) == characters.npos) return false;
    rest_.remove_prefix(1);
    return true;
  }

  std::string_view take(bool (*belongs)(char)) {
    const std::string_view run(rest_.begin(), std::ranges::find_if_not(rest_, belongs));
    rest_.remove_prefix(run.size());
    return run;
  }

  static Number number(std::string_view run) {
    return {parse_number<int>(run).value_or(0), run.size()};
  }

  bool take_digits() {
    std::string_view run = take(is_digit);
    if (run.size() <= 2 && rest_.starts_with(':') && clock_.empty() && date.size() >= 2) {
      clock_.push_back(number(run).value);
      while (skip(":")) {
        const std::string_view part = take(is_digit);
        if (part.size() != 2) return false;
        clock_.push_back(number(part).value);
      }
      return end_clock();
    }
    if (date.empty() && run.size() >= 8) {
      date = {number(run.substr(0, 4)), number(run.substr(4, 2)), number(run.substr(6, 2))};
      run.remove_prefix(8);
      // pandas writes a column of whole numbers this way once it has a gap.
      if (rest_ == ".0") rest_ = {};
      if (run.empty()) return true;
    }
    if (date.size() < 3) {
      date.push_back(number(run));
      return run.size() <= 2 || run.size() == 4;
    }
    // A clock without colons: 0842, or 084210.
    if (!clock_.empty() || (run.size() > 2 && run.size() % 2 != 0)) return false;
    for (; !run.empty(); run.remove_prefix(std::min<std::size_t>(2, run.size()))) {
      clock_.push_back(number(run.substr(0, 2)).value);
    }
    return end_clock();
  }

  // Passes a fraction of a second and a zone's offset.
  bool end_clock() {
    if (clock_.size() == 3 && skip(".,")) take(is_digit);
    // In 8.42, the rest would be lost.
    if (clock_.size() == 1 && rest_.starts_with('.')) return false;
    skip_offset();
    return true;
  }

  void skip_offset() {
    skip(" ");
    if (!skip("+-")) return;
    take(is_digit);
    if (skip(":")) take(is_digit);
  }

  bool take_word() {
    const std::string_view word = take(is_letter);
    if (const auto month = find_name(month_names, word)) {
      if (order != DateOrder::unknown || date.size() > 1) return false;
      order = date.empty() ? DateOrder::mdy : DateOrder::dmy;
      date.push_back({*month + 1, 2});
    } else if (word == "년") {
      order = DateOrder::ymd;
    } else if (word == "am" || word == "a" || word == "오전") {
      half_ = Half::am;
    } else if (word == "pm" || word == "p" || word == "오후") {
      half_ = Half::pm;
    } else if (!find_name(day_names, word) && std::ranges::count(fillers, word) == 0) {
      return false;
    }
    if (!clock_.empty()) skip_offset();
    return true;
  }

  std::string_view rest_;
  std::vector<int> clock_;
  Half half_ = Half::unstated;
};

int full_year(Number written) {
  if (written.digits == 4) return written.value;
  return written.value + (written.value < 69 ? 2000 : 1900);  // As POSIX has it.
}

}  // namespace

std::optional<WrittenTime> WrittenTime::parse(std::string_view cell) {
  if (cell.size() > longest_cell) return std::nullopt;
  std::string text = simplify(cell);
  if (const auto counted = parse_count(text)) text = to_string(*counted);
  Scanner scanner(text);
  WrittenTime written;
  if (!scanner.scan() || scanner.date.size() != 3 || !scanner.read_clock(written.clock_)) {
    return std::nullopt;
  }
  written.first_ = scanner.date[0];
  written.second_ = scanner.date[1];
  written.third_ = scanner.date[2];
  written.own_order_ = written.first_.digits == 4 ? DateOrder::ymd : scanner.order;
  return written;
}

std::optional<Time> WrittenTime::in_order(DateOrder order) const {
  if (own_order_ != DateOrder::unknown) order = own_order_;
  const Number y = order == DateOrder::ymd ? first_ : third_;
  const Number m = order == DateOrder::mdy ? first_ : second_;
  const Number d = order == DateOrder::dmy ? first_ : order == DateOrder::mdy ? second_ : third_;
  if (y.digits == 1 || m.digits > 2 || d.digits > 2) return std::nullopt;
  const year_month_day date(year(full_year(y)), month(m.value), day(d.value));
  // 06012025 is not in the year 601. Shifted dates, as in MIMIC, reach into the 2200s.
  if (!date.ok() || date.year() < 1800y || date.year() > 2999y) return std::nullopt;
  return Time{local_days(date) + clock_.value_or(0s), clock_.has_value()};
}

}  // namespace clotscan
