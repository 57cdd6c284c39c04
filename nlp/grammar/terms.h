// Finds the lexicon's phrases among a report's words.
#pragma once

#include "nlp/grammar/document.h"

namespace clotscan::nlp {

// Fills document.terms and document.cues. The longest phrase wins, and none crosses a sentence.
void find_terms(Document& document, const Lexicon& lexicon);

}  // namespace clotscan::nlp
