// Finds the current versions of reports by words, class, flag and date.
#pragma once

#include "tools/workspace/reports.h"

namespace clotscan::workspace {

inline constexpr std::size_t most_search_words = 16;
inline constexpr std::size_t longest_search = 300;  // Bytes.

// A report must meet every part that is set. One that is blind to the viewer has no class, flag or
// call for review.
struct Search {
  // All must occur, in any case. One of four letters or more also finds the words that it starts,
  // and Korean is found inside words. Words in double quotes must follow one another; nothing else
  // is syntax. A whole report, patient or encounter ID finds its reports.
  std::string words;
  std::vector<Label> classes;    // Any of these, by the final label, or else by the prediction.
  std::vector<Status> statuses;  // Any of these.
  bool flagged = false;          // By a person.
  bool needs_review = false;     // By the classifier, and with no final label yet.
  std::optional<std::chrono::year_month_day> from;  // Both days are included.
  std::optional<std::chrono::year_month_day> to;
};

// The newest first, and those without a time last. Logs which reports were listed.
Page<ReportSummary> search(Workspace& workspace, Actor viewer, const Search& search, Paging paging);

}  // namespace clotscan::workspace
