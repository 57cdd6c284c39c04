// The places where a report looked for clots and found none.
#pragma once

#include <span>

#include "tools/audit/examination.h"

namespace clotscan::audit {

// `examined` are the places of Reader::find_examined(). In a `negative` report, every finding
// clears its place, since the class has overruled those that say otherwise.
Cleared find_cleared(const Report& report, std::span<const nlp::Finding> findings,
                     std::span<const nlp::Place> examined, bool negative);

}  // namespace clotscan::audit
