// Groups a report's words and terms into sentences.
#pragma once

#include "nlp/grammar/document.h"

namespace clotscan::nlp {

// Fills document.sentences, notes what lies around each term, and joins compound terms.
void find_sentences(Document& document);

}  // namespace clotscan::nlp
