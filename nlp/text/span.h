// A stretch of a report.
#pragma once

#include <cstdint>
#include <string_view>

namespace clotscan::nlp {

// Bytes of the report's UTF-8 text, as it was given.
struct Span {
  std::uint32_t begin = 0;
  std::uint32_t end = 0;

  [[nodiscard]] bool empty() const { return begin == end; }
  [[nodiscard]] std::string_view of(std::string_view text) const {
    return text.substr(begin, end - begin);
  }
  bool operator==(const Span&) const = default;
};

}  // namespace clotscan::nlp
