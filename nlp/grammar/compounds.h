// Joins neighbouring terms that mean something else together: "does not compress",
// "partly resolved", "Thrombus: No", "[ ] DVT".
#pragma once

#include <span>

#include "nlp/grammar/document.h"

namespace clotscan::nlp {

// Rewrites one sentence's terms in place, adds to its cues, and returns how many terms are left.
std::size_t join_compounds(std::span<Term> terms, const Document& document, Sentence& sentence);

}  // namespace clotscan::nlp
