// Turns tokens into words, and decides which full stops and line breaks end a sentence.
#pragma once

#include "nlp/grammar/document.h"

namespace clotscan::nlp {

// Fills document.words from document.source.
void find_words(Document& document, const Lexicon& lexicon);

}  // namespace clotscan::nlp
