// What people have said about a report, and the one rule that makes its final label of that.
#pragma once

#include <span>

#include "corpora/label.h"
#include "nlp/reading.h"
#include "tools/workspace/workspace.h"

namespace clotscan::workspace {

enum class Action : std::uint8_t {
  label,       // A reading. A later one by the same user is an edit.
  skip,        // The report is not handed to this user again.
  remark,      // A flag or a note alone. The report stays in the user's hands.
  adjudicate,  // Outranks every reading.
  undo,
  import,  // A label that came in the file. Every reading outranks it.
};

// Why a report was in front of someone.
enum class Purpose : std::uint8_t {
  browsing,  // It was not handed out.
  training,
  validation,
  second_reading,
  new_version,
};

// One line of the history, which is never changed or removed.
struct Event {
  EventId id{};
  ReportKey report{};
  Actor user;  // Unset for Action::import.
  std::string user_name;
  Moment time;
  Action action = Action::label;
  Purpose purpose = Purpose::browsing;
  std::optional<Label> label;
  std::optional<std::vector<nlp::Finding>> findings;  // The whole list, as corrected.
  std::optional<bool> flag;                           // Raised, lowered or left alone.
  std::string note;
  std::optional<EventId> undoes;
  bool undone = false;    // By a later event.
  bool replaced = false;  // By the same user's later label, which stands.
};

enum class Status : std::uint8_t {
  unlabelled,
  outdated,  // An earlier version was labelled, and this text is yet to be.
  disputed,  // Readings differ, so there is no label until someone adjudicates.
  imported,
  single,
  agreed,
  adjudicated,
};

struct Standing {
  Status status = Status::unlabelled;
  std::optional<Label> label;  // Set from Status::imported on.
  bool flagged = false;

  bool operator==(const Standing&) const = default;
};

// `history` is that of one version, oldest first. `before` is the status of the version before it.
Standing settle(std::span<const Event> history, Status before = Status::unlabelled);

// Each user's latest reading that is not undone, oldest first.
std::vector<const Event*> readings(std::span<const Event> history);

// The latest correction that was saved with the final label. Unset: the classifier's findings
// stand.
std::optional<std::vector<nlp::Finding>> corrected_findings(std::span<const Event> history,
                                                            const Standing& standing);

}  // namespace clotscan::workspace
