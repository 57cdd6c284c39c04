// Saving, undoing and listing labels.
#pragma once

#include <string_view>

#include "tools/workspace/reports.h"

namespace clotscan::workspace {

inline constexpr std::size_t longest_note = 16'000;  // Bytes: 4,000 characters of any script.
inline constexpr std::size_t longest_client_key = 100;
inline constexpr std::size_t most_findings = 1000;

struct Entry {
  ReportKey report{};
  Action action = Action::label;  // label, skip, remark or adjudicate.
  std::optional<Label> label;     // With label and adjudicate, and only then.
  // Every finding, changed or not. Spans are bytes; an added one's may be empty.
  std::optional<std::vector<nlp::Finding>> findings;
  // In place of `findings`: if the user has corrected this report, goes back to what was read.
  bool drops_corrections = false;
  std::optional<bool> flag;
  std::string note;
  // Bytes that the client makes up. A user's second call with one key stores nothing and
  // returns the first event, or throws ConflictError if it asks for something else. Empty: no key.
  std::string client_key;
};

struct Saved {
  Event event;        // For an undo, the event that was undone.
  Standing standing;  // Of its report, now.
  bool repeated = false;
};

// Needs no lease, and takes a report that has a newer version: a label is never turned away.
Saved save(Workspace& workspace, UserId user, const Entry& entry);

// Takes back one of the user's own events, and makes its report
// the next to be handed out. Undoing one event twice does no more. NotFoundError if there is none.
Saved undo(Workspace& workspace, UserId user, EventId event);

struct HistoryItem {
  Event event;
  ReportSummary report;
};

// The events that stand, of one user or of all, the newest first. Imported labels are left out.
Page<HistoryItem> list_history(Workspace& workspace, std::optional<UserId> user, Paging paging);

}  // namespace clotscan::workspace
