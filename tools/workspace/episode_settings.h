// The windows by which a workspace groups its reports into episodes.
#pragma once

#include "tools/surveillance/episode_settings.h"
#include "tools/workspace/workspace.h"

namespace clotscan::workspace {

surveillance::EpisodeSettings read_episode_settings(Workspace& workspace);

// Derives the episodes again before it returns. UsageError for a window that is out of range.
void write_episode_settings(Workspace& workspace, Actor actor,
                            const surveillance::EpisodeSettings& settings);

}  // namespace clotscan::workspace
