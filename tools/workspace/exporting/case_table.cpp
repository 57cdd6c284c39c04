// The export of the audit: the rows of `audit`, with what coders have decided.
#include <limits>

#include "tools/audit/audit_table.h"
#include "tools/workspace/deriving/audit_cases.h"
#include "tools/workspace/exporting/table_file.h"

namespace clotscan::workspace {

void write_cases(Workspace& workspace, const ExportOptions& options, TableFile& file) {
  std::vector<Column> columns = audit::audit_columns();
  columns.insert(
      columns.end(),
      {{"outcome"}, {"reopened", ColumnType::boolean}, {"decided_by"}, {"decided"}, {"note"}});
  file.start(std::move(columns));

  Auditor auditor(workspace);
  for (const CaseId id : select_cases(workspace.database(), options.cases,
                                      {.limit = std::numeric_limits<std::int64_t>::max()})) {
    OpenedCase opened = auditor.open(id);
    AuditCase& audited = opened.audited;
    if (!options.with_text) {
      audited.audit.evidence.clear();
      audited.audit.query.clear();
    }
    RowBatch& row = file.row();
    add_audit_row({.encounter = audited.encounter, .examinations = opened.examinations},
                  audited.audit, row);
    const std::optional<Decision>& decision = audited.decision;
    row.text(name(audited.outcome)).boolean(decision && audited.outcome == Outcome::open);
    row.text(decision ? decision->user_name : "").text(decision ? to_iso(decision->time) : "");
    row.text(decision && options.with_text ? decision->note : "");
  }
}

}  // namespace clotscan::workspace
