// How far the labelling has come.
#pragma once

#include <array>

#include "tools/workspace/label_history.h"

namespace clotscan::workspace {

using ClassCounts = std::array<std::size_t, all_labels.size()>;  // By Label.

// Of current versions.
struct Counts {
  std::size_t reports = 0;
  ClassCounts labelled{};
  ClassCounts predicted{};
  std::size_t flagged = 0;
};

// Counts::reports alone, at no cost.
std::size_t archive_size(Workspace& workspace);

// Passes over every report: for a page, not for every label.
Counts count_reports(Workspace& workspace);

struct UserCounts {
  UserId user{};
  std::string name;
  std::size_t labelled = 0;  // Reports, each once, without what was undone.
};

// Of one user or of all, by name. Only those who have labelled or skipped something.
std::vector<UserCounts> count_by_user(Workspace& workspace, std::optional<UserId> user = {});

}  // namespace clotscan::workspace
