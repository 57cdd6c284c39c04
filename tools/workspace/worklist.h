// The coding audit of a workspace: the cases that a coder works through, and their totals.
#pragma once

#include "tools/audit/summary.h"
#include "tools/workspace/reports.h"
#include "tools/workspace/worklist_filter.h"

namespace clotscan::workspace {

enum class CaseId : std::int64_t {};  // An encounter, or a report that belongs to none.
enum class DecisionId : std::int64_t {};

// One line of a history that is never changed or removed.
struct Decision {
  DecisionId id{};
  UserId user{};
  std::string user_name;
  Moment time;
  Outcome outcome = Outcome::confirmed;
  std::string note;  // The reason for a dismissal, or the words of a query.
  bool undone = false;
};

struct AuditCase {
  CaseId id{};
  Encounter encounter;
  std::string report_id;  // Of the evidence.
  audit::Audit audit;
  Outcome outcome = Outcome::open;
  std::optional<Decision> decision;  // The latest that is not undone.
  // Where a case is open in spite of a decision: the evidence that has come and gone since.
  std::vector<std::string> came, went;
  std::string revision;  // Changes with the evidence, and with each decision or undo.
};

struct Worklist : Page<AuditCase> {
  std::size_t pending = 0;  // Changes that the list does not reflect yet. See derive().
};

// The most pressing first, and then the newest. Logs which were listed.
Worklist list_cases(Workspace& workspace, Actor viewer, const WorklistFilter& filter,
                    Paging paging);

// The case that follows `after` in that list, or else the first. Unset if there is no other.
std::optional<CaseId> next_case(Workspace& workspace, const WorklistFilter& filter, CaseId after);

inline constexpr std::size_t most_case_reports = 50;

struct CaseFile {
  AuditCase audited;
  std::vector<Decision> history;  // The newest first.
  // The evidence, then the other positive ones, then the rest; up to most_case_reports of `total`.
  Page<StoredReport> reports;
};

// Logs the view of the case and of each report, none of which is blind. NotFoundError if there is
// no such case.
CaseFile view_case(Workspace& workspace, Actor viewer, CaseId id);

struct AuditTotals {
  audit::Summary summary;
  std::size_t waiting = 0;          // Open cases that need a look.
  std::vector<std::string> months;  // Those that have a case, the latest first.
  bool has_encounters = false;
  bool has_diagnoses = false;
  std::size_t pending = 0;
};

AuditTotals total_audit(Workspace& workspace);

}  // namespace clotscan::workspace
