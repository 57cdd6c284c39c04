// Works out which section each sentence stands in, from headings or, without them, from its place.
#pragma once

#include "nlp/grammar/document.h"

namespace clotscan::nlp {

// Sets each sentence's section and `aside`, and takes its heading off it.
void find_sections(Document& document);

}  // namespace clotscan::nlp
