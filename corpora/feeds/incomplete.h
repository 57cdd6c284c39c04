// The line that stands in a report's text for a part that cannot be read. No classifier gives such
// a text a class, whatever follows the line.
#pragma once

#include <string>
#include <string_view>

namespace clotscan {

inline constexpr std::string_view incomplete_mark = "[Incomplete report: ";

inline std::string incomplete_line(std::string_view why) {
  return std::string(incomplete_mark).append(why) += ']';
}

}  // namespace clotscan
