// Copies a workspace while it is in use.
#pragma once

#include "tools/workspace/workspace.h"

namespace clotscan::workspace {

// The copy is a workspace as of one moment, for its owner only. It appears whole or not at all.
void back_up(Workspace& workspace, Actor actor, const std::string& path);

// What a killed program left beside `path`. Each backup begins with this.
void remove_unfinished_backups(const std::string& path);

}  // namespace clotscan::workspace
