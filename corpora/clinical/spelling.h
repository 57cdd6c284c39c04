// Reads a cell that holds one of a few values, each with several spellings.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <utility>

#include "corpora/ascii.h"
#include "corpora/clinical/identifier.h"

namespace clotscan {

// The spellings are in small letters and separated by spaces. The cell's letter case, spaces,
// hyphens, underscores and stops do not count, nor does the ".0" of a whole number.
template <typename Value>
std::optional<Value> spelled(std::string_view cell,
                             std::span<const std::pair<Value, std::string_view>> spellings) {
  std::string key;
  for (const char c : plain_id(cell)) {
    if (std::string_view(" -_.").find(c) == std::string_view::npos) key += to_lower(c);
  }
  if (key.empty()) return std::nullopt;
  for (const auto& [value, words] : spellings) {
    for (std::size_t at = words.find(key); at != words.npos; at = words.find(key, at + 1)) {
      const std::size_t end = at + key.size();
      if ((at == 0 || words[at - 1] == ' ') && (end == words.size() || words[end] == ' '))
        return value;
    }
  }
  return std::nullopt;
}

}  // namespace clotscan
