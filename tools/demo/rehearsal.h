// Scripted work on the demo's workspace, so that the pages that show past work have some. The
// accounts are named after their roles and have no password.
#pragma once

#include "tools/workspace/derive.h"

namespace clotscan::demo {

// Real rounds of active learning, answered from the true classes in the file `reports`. A second
// reader repeats the first labels, and twice differs.
void rehearse_labelling(workspace::Workspace& site, const std::string& reports,
                        const workspace::DeriveProgress& on_progress);

// Confirms, queries and dismisses a few of the audit's cases.
void rehearse_audit(workspace::Workspace& site);

}  // namespace clotscan::demo
