// Finds the columns that were filled in after the outcome, and so give it away.
#pragma once

#include <span>
#include <vector>

#include "models/risk/reading/column_values.h"
#include "models/risk/recipe.h"

namespace clotscan::risk {

inline constexpr double giveaway_strength = 0.99;
inline constexpr double suspect_strength = 0.9;

// For each column, how well it tells the target by itself, up to 1. For an event that is the AUC of
// its values or of their absence, and for an amount the correlation. It is also 1 for the later of
// two columns whose difference or relative change is the amount. Rows with no target are skipped.
std::vector<double> strengths(std::span<const ColumnValues> columns,
                              std::span<const double> targets, Outcome outcome);

}  // namespace clotscan::risk
