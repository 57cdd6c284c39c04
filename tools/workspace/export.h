// Writes what a workspace holds as a table. docs/workspace.md lists the columns.
#pragma once

#include "corpora/table/row_batch.h"
#include "tools/workspace/worklist_filter.h"
#include "tools/workspace/workspace.h"

namespace clotscan::workspace {

enum class ExportKind : std::uint8_t {
  classes,      // Every report, with its final label or else its prediction.
  labels,       // The reports that have a final label.
  predictions,  // As `classify` writes them.
  findings,     // One row each, as corrected.
  history,      // Every label, skip, flag, note and undo.
  log,
  audit,  // The cases of the coding audit, with their decisions.
};

struct ExportOptions {
  ExportKind kind = ExportKind::classes;
  TableFormat format = TableFormat::csv;
  bool with_text = false;  // Reports, evidence and notes.
  WorklistFilter cases;    // For the audit.
};

// The workspace as it was at one moment. `path` is as for TableWriter. Returns the number of rows.
std::size_t export_table(Workspace& workspace, Actor actor, const std::string& path,
                         const ExportOptions& options);

}  // namespace clotscan::workspace
