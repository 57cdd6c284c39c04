// Brings all that is derived from patients' records, the audit and episodes, up to date with them.
#pragma once

#include <limits>

#include "tools/workspace/workspace.h"

namespace clotscan::workspace {

// As much as a page may wait for.
inline constexpr std::size_t few_changes = 300;
inline constexpr std::size_t all_changes = std::numeric_limits<std::size_t>::max();

using DeriveProgress = std::function<void(std::size_t done, std::size_t total)>;

// Works off up to `most` changes, in short transactions, and returns how many are left. Any number
// of programs may call it at once. Until there are encounters or diagnoses, there is no audit.
std::size_t derive(Workspace& workspace, std::size_t most = all_changes,
                   const DeriveProgress& on_progress = {});

// For the end of a job that is already saved, and so must not seem to fail: on a full disk, the
// rest is left to the next call, and the cause is returned.
std::optional<std::string> derive_if_possible(Workspace& workspace,
                                              const DeriveProgress& on_progress = {});

}  // namespace clotscan::workspace
