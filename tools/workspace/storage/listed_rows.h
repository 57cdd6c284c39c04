// Finds and reads the rows of listings.h, within the caller's transaction.
#pragma once

#include "tools/workspace/listings.h"
#include "tools/workspace/storage/database.h"

namespace clotscan::workspace {

// The IDs of all that the filter lets through, the oldest first.
std::vector<std::int64_t> select_episodes(Database& database, const ListFilter& filter);
std::vector<std::int64_t> select_stays(Database& database, const ListFilter& filter);

EpisodeRow read_episode_row(Database& database, std::int64_t id);
StayRow read_stay_row(Database& database, std::int64_t id);

}  // namespace clotscan::workspace
