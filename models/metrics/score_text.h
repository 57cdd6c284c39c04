// Scores and tables for the terminal.
#pragma once

#include <string>
#include <vector>

#include "models/metrics/estimate.h"

namespace clotscan::metrics {

// "0.781 (0.740-0.822)", with "to" where a minus would confuse. An unset score is "-".
std::string show(const Score& score);

using TextRow = std::vector<std::string>;

// The first column is aligned to the left, and the others to the right. An empty line follows.
std::string align(const std::vector<TextRow>& rows);

}  // namespace clotscan::metrics
