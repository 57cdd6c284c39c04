// Turns tokens into words, and decides which full stops and line breaks end a sentence.
#pragma once

#include "nlp/grammar/document.h"

namespace clotscan::nlp {

// Fills document.token_nodes from document.source. False if the text is sure to have no
// phrase that a finding can rest on.
bool look_up_tokens(Document& document, const Lexicon& lexicon);

// Fills document.words, sentence_ends and has_cells.
void find_words(Document& document, const Lexicon& lexicon);

}  // namespace clotscan::nlp
