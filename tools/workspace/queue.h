// Hands reports out to several annotators, so that no two hold the same one.
#pragma once

#include "tools/workspace/reports.h"

namespace clotscan::workspace {

// The report that the user already holds, until it is labelled or skipped. Otherwise the first of:
// a new version of a labelled report; a second reading; the validation sample, when it is behind
// its share; the first of `ranked` that is free; any unlabelled report. `ranked` may be stale or
// empty. Unset when nothing is left for this user. Logs the view.
std::optional<StoredReport> next_report(Workspace& workspace, UserId user,
                                        std::span<const ReportKey> ranked = {});

// Gives back what the user holds, as on signing out.
void release_report(Workspace& workspace, UserId user);

}  // namespace clotscan::workspace
