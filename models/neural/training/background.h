// Finds the class of a report that says nothing, where no class is named no_vte.
#pragma once

#include <cstddef>

#include "models/neural/training/fit.h"

namespace clotscan::models::neural {

// The class with the least distinctive words, whatever its size: a report of a finding has the
// words of a normal report, and some of its own.
std::size_t find_background(const Lessons& lessons, std::size_t threads);

}  // namespace clotscan::models::neural
