// The clinical scores that a table allows, to compare a model with.
#pragma once

#include <string_view>
#include <vector>

#include "models/risk/feature_table.h"

namespace clotscan::risk {

// Whether a column of this name holds a score's total or one of its items.
bool bears_on_a_score(std::string_view column);

// A column of totals, such as "Caprini score", is taken as it is. Otherwise a score is worked out
// if the table has items for half of its criteria, and is called partial unless it has them all. A
// row whose missing items could change its score has none.
std::vector<ScorePoints> clinical_baselines(const FeatureTable& table);

}  // namespace clotscan::risk
