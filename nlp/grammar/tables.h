// Reads per-vein tables, whose cells mean what their column's heading says.
#pragma once

#include <vector>

#include "nlp/grammar/document.h"

namespace clotscan::nlp {

// Rewrites each row's terms as the sentence that it stands for: under "Compress" and "Thrombus",
// "CFV  No  Yes" becomes "CFV: non-compressible; thrombus present".
void expand_tables(Document& document);

}  // namespace clotscan::nlp
