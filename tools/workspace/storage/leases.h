// Who holds which report. A user holds one at most, and a report is held by one at most.
#pragma once

#include "tools/workspace/settings.h"
#include "tools/workspace/storage/database.h"

namespace clotscan::workspace {

// An expired lease still counts, until someone else takes its report.
inline std::optional<ReportKey> held_report(Database& database, UserId user) {
  return database.value<std::optional<ReportKey>>(
      "SELECT report FROM leases JOIN current_reports ON key = report WHERE user = ?", {user});
}

// Ends the user's other lease, and any other on the report.
inline void lease(Workspace& workspace, UserId user, ReportKey report) {
  const Moment expires =
      workspace.now() + std::chrono::minutes(read_settings(workspace).lease_minutes);
  workspace.database().run("REPLACE INTO leases VALUES (?, ?, ?)", {user, report, expires});
}

}  // namespace clotscan::workspace
