// Keeps an export or a backup from replacing a workspace.
#pragma once

#include <filesystem>

#include "tools/workspace/workspace.h"

namespace clotscan::workspace {

// UsageError if `path` is the workspace, or one of the files that SQLite keeps beside it.
inline void refuse_own_files(const Workspace& workspace, const std::string& path) {
  const std::string own = std::filesystem::weakly_canonical(workspace.path());
  for (const char* suffix : {"", "-wal", "-shm"}) {
    if (std::error_code error; std::filesystem::equivalent(own + suffix, path, error)) {
      throw UsageError("{} is the workspace, or part of it; choose another name with -o", path);
    }
  }
}

// As refuse_own_files, and also if `path` is any other workspace.
inline void refuse_workspaces(const Workspace& workspace, const std::string& path) {
  refuse_own_files(workspace, path);
  refuse_to_replace_workspace(path);
}

}  // namespace clotscan::workspace
