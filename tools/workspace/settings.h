// The choices that an admin makes for a workspace.
#pragma once

#include "tools/workspace/workspace.h"

namespace clotscan::workspace {

struct Settings {
  // Stored as given: the caller knows which exist.
  std::string learner = "hybrid";
  std::string vectors = "tfidf";
  std::string strategy = "auto";
  double validation_share = 0.2;    // Of the reports that are labelled for the first time.
  double double_reading_share = 0;  // Of the reports that are labelled from now on.
  std::int64_t lease_minutes = 15;  // How long a report that was handed out stays its reader's.

  bool operator==(const Settings&) const = default;
};

Settings read_settings(Workspace& workspace);
// UsageError unless shares are from 0 to 1, and the lease from a minute to a day.
void write_settings(Workspace& workspace, Actor actor, const Settings& settings);

// A site's own phrases, as models::read_lexicons gives them and models::SiteReader takes them.
// Reports that are already classified stay as they are until apply_model.
std::vector<std::string> site_lexicons(Workspace& workspace);
void set_site_lexicons(Workspace& workspace, Actor actor, const std::vector<std::string>& lexicons);

}  // namespace clotscan::workspace
