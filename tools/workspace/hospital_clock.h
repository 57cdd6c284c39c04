// The present on the hospital's clock, which is the one that its records use.
#pragma once

#include "tools/workspace/workspace.h"

namespace clotscan::workspace {

// In this machine's time zone.
std::chrono::local_seconds machine_time(Moment moment);

// In the time zone that an import has named, or else in this machine's.
std::chrono::local_seconds hospital_now(Workspace& workspace);

// A record that is dated further ahead is a mistake or a plan. It allows for a wrong time zone.
inline constexpr std::chrono::days credible_lead{1};

}  // namespace clotscan::workspace
