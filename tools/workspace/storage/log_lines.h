// Lines of the log, written in the transaction of what they record.
#pragma once

#include "tools/workspace/access_log.h"
#include "tools/workspace/storage/database.h"

namespace clotscan::workspace {

// NotFoundError if the actor is no user.
void add_log_line(Database& database, Actor actor, std::string_view action,
                  std::string_view detail = {}, std::optional<ReportKey> report = {});

// In a quick transaction of its own, once what is shown has been read.
void log_view(Database& database, Actor viewer, std::string_view action, std::string_view detail);

// To be followed by a WHERE on `l`, and read with next_log_line.
extern const std::string select_log_lines;
bool next_log_line(Rows& rows, LogLine& line);

}  // namespace clotscan::workspace
