// Saving and undoing what coders decide about the audit's cases.
#pragma once

#include "tools/workspace/worklist.h"

namespace clotscan::workspace {

struct DecisionEntry {
  CaseId audit_case{};
  std::string revision;  // Of the case as the coder saw it.
  Outcome outcome = Outcome::confirmed;
  std::string note;        // A dismissal and a query need one.
  std::string client_key;  // As Entry::client_key.
};

// ConflictError if the case has changed since it was seen, so that nobody overrules a colleague or
// decides on new evidence unawares.
Decision decide(Workspace& workspace, UserId user, const DecisionEntry& entry);

// Takes back one of the user's own decisions, and returns its case. Undoing it twice does no more.
// ConflictError if a later one stands.
CaseId undo_decision(Workspace& workspace, UserId user, DecisionId id);

}  // namespace clotscan::workspace
