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

}  // namespace clotscan::workspace
