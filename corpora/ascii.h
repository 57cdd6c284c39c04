// Tests and changes of bytes and words that no locale can alter. Bytes beyond ASCII stay as they
// are.
#pragma once

#include <string>
#include <string_view>

namespace clotscan {

constexpr bool is_ascii(char c) { return (c & 0x80) == 0; }
constexpr bool is_upper(char c) { return c >= 'A' && c <= 'Z'; }
constexpr bool is_lower(char c) { return c >= 'a' && c <= 'z'; }
constexpr bool is_digit(char c) { return c >= '0' && c <= '9'; }
constexpr char to_lower(char c) { return is_upper(c) ? static_cast<char>(c + ('a' - 'A')) : c; }
constexpr char to_upper(char c) { return is_lower(c) ? static_cast<char>(c - ('a' - 'A')) : c; }
constexpr bool is_alphabetic(char c) { return is_lower(to_lower(c)); }
constexpr bool is_alphanumeric(char c) { return is_alphabetic(c) || is_digit(c); }

inline std::string lowered(std::string text) {
  for (char& c : text) c = to_lower(c);
  return text;
}

// `words` are separated by spaces.
constexpr bool is_among(std::string_view word, std::string_view words) {
  if (word.empty()) return false;
  for (std::size_t at = words.find(word); at != words.npos; at = words.find(word, at + 1)) {
    const std::size_t end = at + word.size();
    if ((at == 0 || words[at - 1] == ' ') && (end == words.size() || words[end] == ' '))
      return true;
  }
  return false;
}

}  // namespace clotscan
