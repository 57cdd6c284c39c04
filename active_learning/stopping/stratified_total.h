// How many members of a population have some trait, from a random sample of each of its parts.
#pragma once

#include <cstdint>
#include <span>

#include "models/metrics/estimate.h"

namespace clotscan::active {

struct SampledPart {
  std::uint64_t size = 0;
  metrics::Proportion sample;  // Drawn without replacement.
};

// A part with no sample may hold anything: it counts as the rest do, and widens the interval to
// none of it and all of it.
metrics::Estimate stratified_total(std::span<const SampledPart> parts);

}  // namespace clotscan::active
