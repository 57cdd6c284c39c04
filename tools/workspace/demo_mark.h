// The mark of the demo's workspace, whose patients are invented. Its pages and exports say so, it
// takes no more records, and it alone holds risk models that are demo_only, and no others.
#pragma once

#include "tools/workspace/workspace.h"

namespace clotscan::workspace {

bool is_demo(Workspace& workspace);

// For good. Call it once the invented records are in, and before any risk model is.
void mark_as_demo(Workspace& workspace);

// ConflictError in the demo's workspace. An import there fails in any case; this fails sooner.
void refuse_records_in_demo(Workspace& workspace);

}  // namespace clotscan::workspace
