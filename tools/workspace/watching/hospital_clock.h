// The present on the hospital's clock, which is taken to be this machine's.
#pragma once

#include <ctime>

#include "tools/workspace/workspace.h"

namespace clotscan::workspace {

inline std::chrono::local_seconds hospital_now(Moment now) {
  const std::time_t seconds = now.time_since_epoch().count();
  std::tm parts{};
  localtime_r(&seconds, &parts);
  return std::chrono::local_seconds(std::chrono::seconds(seconds + parts.tm_gmtoff));
}

// A record that is dated later is a mistake or a plan. The margin is for a wrong time zone.
inline std::chrono::local_seconds latest_credible(Moment now) {
  return hospital_now(now) + std::chrono::days(1);
}

}  // namespace clotscan::workspace
