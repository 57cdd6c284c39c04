#include "tools/workspace/export.h"

#include "tools/workspace/access_log.h"
#include "tools/workspace/demo_mark.h"
#include "tools/workspace/derive.h"
#include "tools/workspace/exporting/table_file.h"
#include "tools/workspace/storage/own_files.h"

namespace clotscan::workspace {

std::size_t export_table(Workspace& workspace, Actor actor, const std::string& path,
                         const ExportOptions& options) {
  refuse_workspaces(workspace, path);
  // First, since rows that go to a pipe have left even if the export then fails.
  write_log(workspace, actor, "export",
            fmt::format("{}, {} text", name(options.kind), options.with_text ? "with" : "without"));

  if (options.kind == ExportKind::audit) derive(workspace);
  Database& database = workspace.database();
  const Transaction moment(database, Access::read);
  TableFile file(path, options.format, is_demo(workspace));
  switch (options.kind) {
    case ExportKind::findings:
      write_findings(workspace, options, file);
      break;
    case ExportKind::history:
      write_history(database, options, file);
      break;
    case ExportKind::log:
      write_log_lines(database, file);
      break;
    case ExportKind::audit:
      write_cases(workspace, options, file);
      break;
    default:
      write_reports(workspace, options, file);
  }
  file.finish();
  return file.rows();
}

}  // namespace clotscan::workspace
