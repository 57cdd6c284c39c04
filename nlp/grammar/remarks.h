// Makes statements of what a sentence says without a word for thrombus: that a vein is patent or
// was not seen, or more about the clot of the sentence before.
#pragma once

#include "nlp/grammar/parsed_sentence.h"

namespace clotscan::nlp {

// Appends to `statements`, and may revise those from `recent` on, which are still in mind.
void read_remarks(const ParsedSentence& parsed, std::size_t recent, Statements& statements);

}  // namespace clotscan::nlp
