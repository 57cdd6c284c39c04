#include "tools/workspace/worklist.h"

#include <fmt/ranges.h>

#include "tools/workspace/derive.h"
#include "tools/workspace/deriving/audit_cases.h"
#include "tools/workspace/storage/log_lines.h"

namespace clotscan::workspace {
namespace {

// `rest` may use `first` and `second` as ?6 and ?7. A statement must name all that is bound to it.
Rows query_cases(Database& database, const WorklistFilter& filter, std::string_view columns,
                 std::string_view rest = {}, Value first = 0, Value second = 0) {
  return database.query(
      fmt::format("SELECT {} FROM audit_cases INDEXED BY audit_cases_in_order WHERE priority <= ?1 "
                  "AND (status = ?2 OR ?2 IS NULL AND status <> 'no_vte') "
                  "AND (?3 IS NULL OR outcome = ?3) AND (?4 IS NULL OR label = ?4) "
                  "AND (?5 = '' OR month = ?5) AND coalesce(?6, ?7) IS NOT NULL {}",
                  columns, rest),
      {filter.needs_look ? audit::nothing_to_do - 1 : audit::nothing_to_do,
       filter.status ? Value(name(*filter.status)) : Value(std::nullopt), filter.outcome,
       filter.label, filter.month, first, second});
}

}  // namespace

std::vector<CaseId> select_cases(Database& database, const WorklistFilter& filter, Paging paging) {
  std::vector<CaseId> ids;
  Rows rows =
      query_cases(database, filter, "id", "ORDER BY priority, time DESC, id LIMIT ?6 OFFSET ?7",
                  paging.limit, paging.offset);
  for (CaseId id{}; rows.next(id);) ids.push_back(id);
  return ids;
}

Worklist list_cases(Workspace& workspace, Actor viewer, const WorklistFilter& filter,
                    Paging paging) {
  check_paging(paging);
  Database& database = workspace.database();
  Worklist list;
  list.pending = derive(workspace, few_changes);
  std::vector<std::string> names;
  {
    const Transaction moment(database, Access::read);
    query_cases(database, filter, "count(*)").next(list.total);
    const std::vector<CaseId> ids = select_cases(database, filter, paging);
    if (ids.empty()) return list;
    Auditor auditor(workspace);
    for (const CaseId id : ids) {
      names.push_back(log_name(list.items.emplace_back(auditor.open(id).audited)));
    }
  }
  log_view(database, viewer, "audit_list", fmt::format("{}", fmt::join(names, ", ")));
  return list;
}

std::optional<CaseId> next_case(Workspace& workspace, const WorklistFilter& filter, CaseId after) {
  derive(workspace, few_changes);
  for (const std::string_view condition :
       {"(priority, -time, id) > (SELECT priority, -time, id FROM audit_cases WHERE id = ?6)",
        "id <> ?6"}) {
    const auto rest = fmt::format("AND {} ORDER BY priority, time DESC, id LIMIT 1", condition);
    if (CaseId id{}; query_cases(workspace.database(), filter, "id", rest, after).next(id)) {
      return id;
    }
  }
  return {};
}

CaseFile view_case(Workspace& workspace, Actor viewer, CaseId id) {
  Database& database = workspace.database();
  CaseFile file;
  {
    const Transaction moment(database, Access::read);
    OpenedCase opened = Auditor(workspace).open(id);
    const std::size_t total = opened.reports.size();
    opened.reports.resize(std::min(total, most_case_reports));
    file = {std::move(opened.audited),
            read_decisions(database, id),
            {std::move(opened.reports), total}};
  }
  Transaction transaction(database, Access::quick);
  add_log_line(database, viewer, "audit_view", log_name(file.audited));
  for (const StoredReport& report : file.reports.items) {
    add_log_line(database, viewer, "view", {}, report.key);
  }
  transaction.commit();
  return file;
}

AuditTotals total_audit(Workspace& workspace) {
  Database& database = workspace.database();
  AuditTotals totals{.pending = derive(workspace, few_changes)};
  const Transaction moment(database, Access::read);
  totals.has_encounters = database.value<bool>("SELECT 1 FROM current_encounters LIMIT 1");
  totals.has_diagnoses = database.value<bool>("SELECT 1 FROM current_code_lists LIMIT 1");
  Rows rows = database.query(
      "SELECT status, label, modality, month, count(*), sum(outcome = 'open' AND priority < ?) "
      "FROM audit_cases WHERE status <> 'no_vte' GROUP BY 1, 2, 3, 4",
      {audit::nothing_to_do});
  std::set<std::string, std::greater<>> months;
  std::string_view status;
  std::optional<Label> label;
  std::string_view modality;
  std::string_view month;
  for (std::size_t count = 0, waiting = 0;
       rows.next(status, label, modality, month, count, waiting);) {
    totals.summary.add(audit::parse_status(status).value(), label, modality, month, count);
    totals.waiting += waiting;
    if (!month.empty()) months.emplace(month);
  }
  totals.months.assign(months.begin(), months.end());
  return totals;
}

}  // namespace clotscan::workspace
