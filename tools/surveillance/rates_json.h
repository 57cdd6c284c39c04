// Rates as the overview and the HTML file show them: the schema Rates of openapi.json.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "tools/surveillance/rates.h"

namespace clotscan::surveillance {

// The schema Captured.
std::string capture_json(metrics::Proportion capture);

// Which of `counts` to hide: those above 0 and below `smallest`, and then the next smallest until
// the hidden ones come to `smallest` together, since their sum can be had from the total.
std::vector<bool> cells_to_hide(std::span<const std::uint64_t> counts, std::uint64_t smallest);

// A count that is hidden is null, and so is all that follows from it. A `smallest_cell` of 1 hides
// nothing.
std::string rates_json(const Rates& rates, const EpisodeSettings& settings,
                       std::uint64_t smallest_cell = 1);

}  // namespace clotscan::surveillance
