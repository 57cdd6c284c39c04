// The table of labels: adding to it, reading it, and keeping each report's standing true to it.
#pragma once

#include "tools/workspace/storage/database.h"

namespace clotscan::workspace {

// Stores all of `event` but its id, time, user's name and what later events decide.
EventId add_event(Database& database, const Event& event, std::string_view client_key = {});

// To be followed by a WHERE on `l`, and read with next_event.
extern const std::string select_events;
bool next_event(Rows& rows, Event& event);
std::vector<Event> events_where(Database& database, const std::string& rest, Values values);

std::vector<Event> read_history(Database& database, ReportKey report);

// Call it after each event. It goes on to the report's later versions.
Standing resettle(Database& database, ReportKey report);

}  // namespace clotscan::workspace
