#include "tools/workspace/decisions.h"

#include <fmt/ranges.h>

#include "tools/workspace/deriving/audit_cases.h"
#include "tools/workspace/labels.h"
#include "tools/workspace/storage/log_lines.h"

namespace clotscan::workspace {
namespace {

void check_decision(const DecisionEntry& entry) {
  check_text(entry.note, longest_note, "the note");
  check_text(entry.client_key, longest_client_key, "the client's key");
  if (entry.outcome == Outcome::open) throw UsageError("confirm, dismiss or query the case");
  if (entry.outcome != Outcome::confirmed &&
      entry.note.find_first_not_of(" \t\r\n") == entry.note.npos) {
    throw UsageError("a dismissal needs its reason, and a query its words");
  }
}

[[noreturn]] void refuse_changed(const AuditCase& now, std::string_view seen) {
  // A revision begins with the last decision.
  const auto decided = [](std::string_view revision) {
    return revision.substr(0, revision.find('-'));
  };
  if (now.decision && decided(now.revision) != decided(seen)) {
    throw ConflictError("this case was {} by {} meanwhile; look at it again before you decide",
                        name(now.decision->outcome), now.decision->user_name);
  }
  throw ConflictError("this case has changed meanwhile; look at it again before you decide");
}

}  // namespace

Decision decide(Workspace& workspace, UserId user, const DecisionEntry& entry) {
  check_decision(entry);
  Database& database = workspace.database();
  Auditor auditor(workspace);
  Transaction transaction(database, Access::durable);
  CaseId first_case{};
  if (DecisionId first{};
      database
          .query("SELECT id, audit_case FROM decisions WHERE user = ? AND client_key = ?",
                 {user, entry.client_key})
          .next(first, first_case)) {
    const auto history = read_decisions(database, first_case);
    const Decision& sent = *std::ranges::find(history, first, &Decision::id);
    if (first_case == entry.audit_case && sent.outcome == entry.outcome &&
        sent.note == entry.note) {
      return sent;
    }
    throw ConflictError("that key was sent before with another decision; make a new key for each");
  }

  const OpenedCase opened = auditor.open(entry.audit_case);
  const AuditCase& audited = opened.audited;
  if (audited.revision != entry.revision) refuse_changed(audited, entry.revision);
  add_log_line(database, user, fmt::format("audit_{}", name(entry.outcome)), log_name(audited));
  database.run(
      "INSERT INTO decisions VALUES (NULL, ?, ?, ?, ?, ?, ?, ?, NULL, nullif(?, ''))",
      {audited.id, user, database.now(), entry.outcome, entry.note, audited.audit.fingerprint,
       fmt::format("{}", fmt::join(opened.grounds, "\n")), entry.client_key});
  database.run("UPDATE audit_cases SET outcome = ? WHERE id = ?", {entry.outcome, audited.id});
  Decision saved = read_decisions(database, audited.id).front();
  transaction.commit();
  return saved;
}

CaseId undo_decision(Workspace& workspace, UserId user, DecisionId id) {
  Database& database = workspace.database();
  Auditor auditor(workspace);
  Transaction transaction(database, Access::durable);
  const auto case_id = database.value<std::optional<CaseId>>(
      "SELECT audit_case FROM decisions WHERE id = ? AND user = ? AND undoes IS NULL", {id, user});
  if (!case_id) throw NotFoundError("there is no such decision of yours to undo");
  if (database.value<bool>("SELECT 1 FROM decisions WHERE undoes = ?", {id})) return *case_id;
  const AuditCase audited = auditor.open(*case_id).audited;
  if (audited.decision->id != id) {
    throw ConflictError("this case was {} by {} since, so your decision no longer stands",
                        name(audited.decision->outcome), audited.decision->user_name);
  }
  add_log_line(database, user, "audit_undo", log_name(audited));
  database.run("INSERT INTO decisions VALUES (NULL, ?, ?, ?, 'open', '', 0, '', ?, NULL)",
               {case_id, user, database.now(), id});
  database.run("UPDATE audit_cases SET outcome = ? WHERE id = ?",
               {auditor.open(*case_id).audited.outcome, case_id});
  transaction.commit();
  return *case_id;
}

}  // namespace clotscan::workspace
