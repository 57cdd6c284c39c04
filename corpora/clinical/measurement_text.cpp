#include "corpora/clinical/measurement_text.h"

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <utility>

#include "corpora/ascii.h"
#include "corpora/clinical/written_number.h"
#include "corpora/error.h"
#include "corpora/table/cell_text.h"

namespace clotscan {
namespace {

constexpr std::uint64_t in_each_byte(std::uint8_t byte) { return 0x0101'0101'0101'0101ULL * byte; }

// Up to eight bytes at the high end of a word, after zeros: "98.6" as "000098.6".
std::uint64_t padded_word(std::string_view text) {
  static_assert(std::endian::native == std::endian::little);
  const std::size_t size = text.size();
  std::uint64_t word = 0;
  if (size >= 4) {
    std::uint32_t first = 0;
    std::uint32_t last = 0;
    std::memcpy(&first, text.data(), 4);
    std::memcpy(&last, &text[size - 4], 4);
    word = first | (std::uint64_t{last} << (8 * (size - 4)));
  } else {
    for (const std::size_t at : {std::size_t{0}, size / 2, size - 1}) {
      word |= std::uint64_t{static_cast<std::uint8_t>(text[at])} << (8 * at);
    }
  }
  return (word << (8 * (8 - size))) | (in_each_byte('0') >> 8 >> (8 * (size - 1)));
}

}  // namespace

// The digits are read as one word, because a loop mispredicts its end in every other row. Both
// numbers of the division are exact, so the result is that of from_chars.
bool MeasuredNumbers::read_plain(std::string_view text, double& value) {
  static constexpr std::array<double, 8> tens{1, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7};
  if (text.empty() || text.size() > 8 || text == ".") return false;
  std::uint64_t word = padded_word(text);
  // Digits have this bit, and a point does not.
  const std::uint64_t others = ~word & in_each_byte(0x10);
  std::size_t decimals = 0;
  if (others != 0) {
    const int point = std::countr_zero(others) - 4;
    if (((word >> point) & 0xFF) != '.') return false;
    const std::uint64_t before = (std::uint64_t{1} << point) - 1;
    word = (word & (~before << 8)) | ((word & before) << 8) | '0';
    decimals = 7 - (point / 8);
  }
  word ^= in_each_byte('0');
  if (((word | (word + in_each_byte(6))) & in_each_byte(0xF0)) != 0) return false;
  // Neighbours join into numbers of two, four and eight digits.
  word = ((word * 10) + (word >> 8)) & 0x00FF'00FF'00FF'00FF;
  word = ((word * 100) + (word >> 16)) & 0x0000'FFFF'0000'FFFF;
  const auto digits = static_cast<std::uint32_t>((word * 10'000) + (word >> 32));
  if (others != 0 && !saw_point_) {
    const bool may_mark_thousands = decimals == 3 && digits >= 1000 && digits < 1'000'000;
    if (may_mark_thousands && !assumed_point_) return false;
    saw_point_ = !may_mark_thousands;
  }
  value = digits / tens[decimals];
  return true;
}

std::optional<double> MeasuredNumbers::read(std::string_view text) {
  if (double value = 0; read_plain(text, value)) return value;
  return text.empty() ? std::nullopt : read_written(text);
}

std::optional<double> MeasuredNumbers::read_leading(std::string_view text) {
  if (double value = 0; read_plain(text, value)) return value;
  if (text.empty()) return std::nullopt;
  const std::string narrow = narrowed(text);
  const std::string_view start = without_limit_sign(narrow);
  std::string_view rest = start;
  return read(WrittenNumber::take(rest) ? start.substr(0, start.size() - rest.size()) : narrow);
}

std::optional<double> MeasuredNumbers::read_written(std::string_view text) {
  const std::string narrow = narrowed(text);
  std::string_view rest = without_limit_sign(narrow);
  if (rest.starts_with('=')) rest = without_spaces(rest.substr(1));
  const auto number = WrittenNumber::take(rest);
  if (!number || !rest.empty()) return std::nullopt;
  if (number->decimal_sign == '.') {
    if (!number->ambiguous) saw_point_ = true;
    if (saw_point_) return number->value;
    if (saw_comma_) return number->as_thousands();
    assumed_point_ = true;
  } else if (number->decimal_sign == ',') {
    if (!saw_point_ && !saw_comma_ && (number->ambiguous || assumed_point_)) {
      throw InputError(
          "{} may be a decimal sign or may mark thousands; write the numbers with a decimal point, "
          "and without marks for thousands",
          number->ambiguous ? "the comma" : "beside this comma, the point of an earlier number");
    }
    if (!number->ambiguous) saw_comma_ = true;
    if (!saw_comma_) return number->as_thousands();
  }
  return number->value;
}

// U+FF01 to U+FF5E, and the space U+3000. NFKC would also turn 10⁹ into 109.
std::string narrowed(std::string_view cell) {
  std::string text;
  text.reserve(cell.size());
  while (!cell.empty()) {
    const bool may_be_wide = cell.size() > 2 && cell[0] == '\xEF';
    const int code = may_be_wide ? ((cell[1] & 0x3F) << 6) | (cell[2] & 0x3F) : 0;
    if (code >= 0xF01 && code <= 0xF5E) {
      text += static_cast<char>(code - 0xEE0);
      cell.remove_prefix(3);
    } else if (cell.starts_with("\u3000")) {
      text += ' ';
      cell.remove_prefix(3);
    } else {
      text += cell[0];
      cell.remove_prefix(1);
    }
  }
  return std::string(trim(text));
}

std::string lower_case(std::string_view text) { return lowered(narrowed(text)); }

std::string unit_key(std::string_view unit) {
  // MIMIC has a question mark where the degree sign was lost.
  constexpr auto spellings = std::to_array<std::pair<std::string_view, std::string_view>>({
      {"°", ""},
      {"?", ""},
      {"degrees", ""},
      {"deg", ""},
      {"µ", "u"},
      {"μ", "u"},
      {"mcg", "ug"},
      {"*", "^"},
      {"10e", "10^"},
      {"x10", "10"},
      {"×10", "10"},
      {"³", "^3"},
      {"⁹", "^9"},
      {"²", "2"},
      {"units", "u"},
      {"unit", "u"},
      {"iu", "u"},
  });
  std::string key = lower_case(unit);
  std::erase_if(key,
                [](char c) { return std::string_view(" .[]{}()").find(c) != std::string::npos; });
  for (const auto& [written, plain] : spellings) {
    if (const auto at = key.find(written); at != key.npos) key.replace(at, written.size(), plain);
  }
  return key;
}

}  // namespace clotscan
