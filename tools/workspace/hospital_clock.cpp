#include "tools/workspace/hospital_clock.h"

#include <ctime>

#include "corpora/feeds/feed_clock.h"
#include "tools/workspace/storage/database.h"

namespace clotscan::workspace {

std::chrono::local_seconds machine_time(Moment moment) {
  const std::time_t seconds = moment.time_since_epoch().count();
  std::tm parts{};
  localtime_r(&seconds, &parts);
  return std::chrono::local_seconds(std::chrono::seconds(seconds + parts.tm_gmtoff));
}

std::chrono::local_seconds hospital_now(Workspace& workspace) {
  const auto zone = workspace.database().value<std::string>("SELECT time_zone FROM state");
  if (zone.empty()) return machine_time(workspace.now());
  // By the way that a feed's times go, so that the two agree.
  const std::string local = FeedClock(zone).local(FeedTime::parse(to_iso(workspace.now()), "now"));
  return FeedTime::parse(local, "now").value().written.value;
}

}  // namespace clotscan::workspace
