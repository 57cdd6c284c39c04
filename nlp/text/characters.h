// Character tests that no locale can change.
#pragma once

#include <cstdint>

namespace clotscan::nlp {

constexpr bool is_ascii(char c) { return (c & 0x80) == 0; }
constexpr bool is_upper(char c) { return c >= 'A' && c <= 'Z'; }
constexpr bool is_lower(char c) { return c >= 'a' && c <= 'z'; }
constexpr bool is_digit(char c) { return c >= '0' && c <= '9'; }
constexpr char to_lower(char c) { return is_upper(c) ? static_cast<char>(c + ('a' - 'A')) : c; }
constexpr bool is_hangul(std::int32_t code_point) {
  return code_point >= 0xAC00 && code_point <= 0xD7A3;
}

}  // namespace clotscan::nlp
