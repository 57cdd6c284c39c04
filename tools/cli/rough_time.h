// A span of time, as an estimate of the time left shows it.
#pragma once

#include <fmt/format.h>

#include <string>

namespace clotscan::cli {

inline std::string rough_time(double seconds) {
  if (seconds < 100) return fmt::format("{:.0f} s", seconds);
  if (seconds < 6000) return fmt::format("{:.0f} min", seconds / 60);
  return fmt::format("{:.1f} h", seconds / 3600);
}

}  // namespace clotscan::cli
