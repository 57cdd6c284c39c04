// How far the labelling has come.
#pragma once

#include <array>

#include "tools/workspace/label_history.h"

namespace clotscan::workspace {

using ClassCounts = std::array<std::size_t, all_labels.size()>;  // By Label.

// Of current versions.
struct Counts {
  std::size_t reports = 0;
  std::array<std::size_t, static_cast<std::size_t>(Status::adjudicated) + 1> by_status{};
  ClassCounts labelled{};
  ClassCounts predicted{};
  std::size_t unread = 0;  // The classifier gave no class.
  std::size_t needs_review = 0;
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
  std::size_t skipped = 0;
};

// Of one user or of all, by name. Only those who have labelled or skipped something from `since`
// on.
std::vector<UserCounts> count_by_user(Workspace& workspace, std::optional<UserId> user = {},
                                      Moment since = {});

}  // namespace clotscan::workspace
