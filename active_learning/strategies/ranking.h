// Picks the highest scores.
#pragma once

#include <cstddef>
#include <span>
#include <vector>

#include "corpora/rng.h"

namespace clotscan::active {

// The places of up to `count` scores, the highest first. Equals come in random order, since a file
// is often sorted by date or by class.
std::vector<std::size_t> highest(std::span<const double> scores, std::size_t count, Rng& rng);

}  // namespace clotscan::active
