// Draws the reports that measure a model and are kept out of its training.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "active_learning/pool.h"

namespace clotscan::active {

// Reports of one stratum have equal chances. One stratum for all gives a plain random sample.
using Stratum = std::uint8_t;

// The reader's class, as the number of its Label, or one of these two.
inline constexpr Stratum flagged_negative = all_labels.size();
inline constexpr Stratum unreadable = flagged_negative + 1;
Stratum reader_stratum(const PoolReport& report);

// Up to `count` reports, given each report's stratum. Strata get places by the square roots of
// their sizes, so rare classes get more than their share. A larger count only adds to the end, and
// every beginning of the list is itself a stratified random sample: have it labelled in order.
//
// Draw it from the whole pool, labelled or not, and hold it out from the start. A report whose
// label was learnt from before it was drawn makes the model look better than it is.
std::vector<PoolIndex> draw_validation_sample(std::span<const Stratum> strata, std::size_t count,
                                              std::uint64_t seed);

}  // namespace clotscan::active
