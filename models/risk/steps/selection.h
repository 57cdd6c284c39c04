// Chooses the features that a model reads, from its training rows alone.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

#include "models/risk/feature_table.h"
#include "models/risk/recipe.h"

namespace clotscan::risk {

struct Selected {
  std::vector<std::size_t> features;    // Columns of the table, by name. At least one.
  std::vector<LeftOutColumn> left_out;  // Before the rounds, or by the check of correlations.
  std::vector<SelectionRound> rounds;
};

// A table with no column that varies is an InputError.
Selected select_features(const FeatureTable& table, std::span<const std::size_t> rows,
                         const Recipe& recipe, std::uint64_t seed);

// How the rounds drop features, in a sentence.
std::string_view describe(Selection selection);

}  // namespace clotscan::risk
