// Decides whether a text is a report in a language that the lexicons cover.
#pragma once

#include "nlp/grammar/document.h"

namespace clotscan::nlp {

// Review::none, or why the report must get no class. Needs its tokens looked up.
Review check_legibility(const Document& document, const Lexicon& lexicon);

}  // namespace clotscan::nlp
