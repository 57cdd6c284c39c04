// The pieces of text that measurements and drug orders share: numbers, names and units.
#pragma once

#include <cstddef>
#include <cstring>
#include <optional>
#include <string>
#include <string_view>

namespace clotscan {

// Reads the numbers of one table, which share a decimal sign.
class MeasuredNumbers {
 public:
  // Reads "0.5", "0,5", "1,234.5" and "<0.5". Unset for anything else. "1,234" and "1.234" are read
  // as earlier numbers use the signs. If none has shown that, the first is an InputError, without a
  // place. The second then has decimals, and a later decimal comma is the error.
  std::optional<double> read(std::string_view text);
  // The same for a number that words may follow: "5,0 mmol/L".
  std::optional<double> read_leading(std::string_view text);
  // The quick part of read(): up to eight digits, or seven and a point. False for anything else.
  bool read_plain(std::string_view text, double& value);

  bool operator==(const MeasuredNumbers&) const = default;

 private:
  std::optional<double> read_written(std::string_view text);

  // What earlier numbers have had for a decimal sign.
  bool saw_point_ = false;
  bool saw_comma_ = false;
  bool assumed_point_ = false;
};

// As ==, without a call to memcmp, which costs more than the short cells of a row do.
[[gnu::always_inline]] inline bool same_text(std::string_view a, std::string_view b) {
  const std::size_t size = a.size();
  if (size != b.size()) return false;
  if (size < 4) {
    return size == 0 || (a[0] == b[0] && a[size / 2] == b[size / 2] && a.back() == b.back());
  }
  const auto same = [&](std::size_t at, std::size_t count) {
    return std::memcmp(&a[at], &b[at], count) == 0;
  };
  if (size < 8) return same(0, 4) && same(size - 4, 4);
  if (size <= 24) return same(0, 8) && same((size / 2) - 4, 8) && same(size - 8, 8);
  return a == b;
}

// Trimmed, and with ASCII for the full-width letters, digits and signs of East Asian keyboards.
std::string narrowed(std::string_view cell);

// The same, in small letters.
std::string lower_case(std::string_view text);

// What the spellings of one unit share: "Deg. F", "°F" and "[degF]" give "f".
std::string unit_key(std::string_view unit);

}  // namespace clotscan
