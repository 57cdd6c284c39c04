// The one place where findings become a class.
#pragma once

#include <span>

#include "nlp/reading.h"

namespace clotscan::nlp {

// Follows the tie-breaks of docs/classes.md.
Verdict decide(std::span<const Finding> findings);

}  // namespace clotscan::nlp
