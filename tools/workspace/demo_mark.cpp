#include "tools/workspace/demo_mark.h"

#include "tools/workspace/storage/database.h"

namespace clotscan::workspace {
namespace {

constexpr std::string_view refusal =
    "the demo says that its data is invented, so it takes no files; import yours into a workspace "
    "of your own";

}  // namespace

bool is_demo(Workspace& workspace) {
  return workspace.database().value("SELECT count(*) FROM demo") > 0;
}

void mark_as_demo(Workspace& workspace) {
  Database& database = workspace.database();
  Transaction transaction(database, Access::durable);
  database.run("INSERT INTO demo VALUES (1)");
  // Triggers hold whichever way a record comes. Made here, they cost other workspaces nothing.
  for (const char* table : {"reports", "encounters", "code_lists", "measurements", "drug_orders"}) {
    database.run_script(fmt::format(
        "CREATE TRIGGER {0}_stay_invented BEFORE INSERT ON {0} BEGIN SELECT raise(ABORT, '{1}'); "
        "END",
        table, refusal));
  }
  transaction.commit();
}

void refuse_records_in_demo(Workspace& workspace) {
  if (is_demo(workspace)) throw ConflictError("{}", refusal);
}

}  // namespace clotscan::workspace
