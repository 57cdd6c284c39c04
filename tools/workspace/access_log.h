// The append-only log of who viewed, changed and exported what. The calls of this folder that take
// an Actor write their own lines. It holds no report text, note or search word.
#pragma once

#include <string_view>

#include "tools/workspace/workspace.h"

namespace clotscan::workspace {

struct LogLine {
  std::int64_t number = 0;
  Moment time;
  Actor user;
  std::string user_name;  // At the time. For a command, "command line (LOGIN)".
  std::string action;     // Such as view, list, label, undo, import, export, apply or backup.
  std::optional<ReportKey> report;
  std::string report_id;
  std::string detail;
};

struct LogFilter {
  std::optional<UserId> user;
  std::optional<ReportKey> report;
  std::string action;  // Empty: any.
};

// For what happens outside the library, such as "sign_in".
void write_log(Workspace& workspace, Actor actor, std::string_view action,
               std::string_view detail = {}, std::optional<ReportKey> report = {});

// The newest first.
Page<LogLine> read_log(Workspace& workspace, const LogFilter& filter, Paging paging);

}  // namespace clotscan::workspace
