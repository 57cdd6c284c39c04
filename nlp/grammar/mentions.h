// Makes statements of a sentence's words for thrombus and its signs.
#pragma once

#include "nlp/grammar/parsed_sentence.h"

namespace clotscan::nlp {

// Appends to `statements`. A place whose thrombus is denied gets Role::clear.
void read_mentions(const ParsedSentence& parsed, Statements& statements);

}  // namespace clotscan::nlp
