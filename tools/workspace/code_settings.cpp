#include "tools/workspace/code_settings.h"

#include "corpora/table/byte_stream.h"
#include "corpora/table/text_stream.h"
#include "tools/audit/code_table.h"
#include "tools/workspace/derive.h"
#include "tools/workspace/deriving/stale.h"
#include "tools/workspace/storage/log_lines.h"

namespace clotscan::workspace {
namespace {

void check_code_table(std::string_view table, std::string_view source) {
  if (table.size() > longest_code_table || !is_utf8(table)) {
    throw InputError("{}: a code table is UTF-8 text of up to {} KiB", source,
                     longest_code_table >> 10);
  }
  const audit::CodeTable parsed(table, source);
}

}  // namespace

CodeSettings read_code_settings(Workspace& workspace) {
  CodeSettings settings;
  std::string edition;
  workspace.database()
      .query("SELECT edition, code_table FROM code_settings")
      .next(edition, settings.table);
  settings.edition = parse_edition(edition).value_or(settings.edition);
  return settings;
}

std::string read_code_table(const std::string& path) {
  ByteStream file(path);
  std::string table;
  while (table.size() <= longest_code_table && file.read(table)) {
  }
  check_code_table(table, file.name());
  return table;
}

void store_code_settings(Workspace& workspace, Actor actor, const CodeSettings& settings) {
  if (settings == read_code_settings(workspace)) return;
  if (!settings.table.empty()) check_code_table(settings.table, "the code table");
  Database& database = workspace.database();
  database.run("REPLACE INTO code_settings VALUES (1, ?, ?)",
               {name(settings.edition), settings.table});
  mark_stale(database, Due::now,
             "SELECT '', encounter, report FROM audit_cases UNION ALL "
             "SELECT '', encounter, NULL FROM current_code_lists");
  add_log_line(database, actor, "code_settings",
               fmt::format("{}, with the {} table", name(settings.edition),
                           settings.table.empty() ? "built-in" : "site's"));
}

void write_code_settings(Workspace& workspace, Actor actor, const CodeSettings& settings) {
  // An import stores its codes by the edition that it began with.
  const Turns::Claim job(workspace.database().turns(), Turns::Kind::long_job);
  Transaction transaction(workspace.database(), Access::durable);
  store_code_settings(workspace, actor, settings);
  transaction.commit();
  derive(workspace);
}

}  // namespace clotscan::workspace
