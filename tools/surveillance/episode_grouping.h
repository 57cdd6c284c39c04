// Tells which of a patient's reports show the same clot, by its place, its change and the time.
#pragma once

#include <vector>

#include "tools/audit/shown_clots.h"
#include "tools/surveillance/episode.h"

namespace clotscan::surveillance {

// The reports of one event.
struct Group {
  std::optional<Time> onset;
  bool chronic = false;
  bool superficial = false;
  std::vector<std::size_t> scans;       // In History::scans, in order of time.
  std::vector<audit::ShownClot> clots;  // What later reports call old is left out.
};

// In order of onset, and then those without one.
std::vector<Group> group_scans(const History& history, const EpisodeSettings& settings);

}  // namespace clotscan::surveillance
