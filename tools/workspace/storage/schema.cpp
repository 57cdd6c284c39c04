#include "tools/workspace/storage/schema.h"

namespace clotscan::workspace {
namespace {

constexpr std::int64_t application_number() {
  std::int64_t number = 0;
  for (const char byte : application_id) number = number << 8 | byte;
  return number;
}

std::size_t checked_version(Database& database, bool create) {
  const Transaction moment(database, Access::read);
  const auto id = database.value("PRAGMA application_id");
  if (create && id == 0 && database.value("SELECT count(*) FROM sqlite_schema") == 0) return 0;
  if (id != application_number()) {
    throw InputError("{}: not a Clotscan workspace; 'clotscan import WORKSPACE FILE' makes one",
                     database.path());
  }
  const auto version = database.value<std::size_t>("PRAGMA user_version");
  if (version > schema_files().size()) {
    throw InputError(
        "{}: the workspace has schema {}, and this release reads up to {}; use a newer Clotscan",
        database.path(), version, schema_files().size());
  }
  return version;
}

}  // namespace

void migrate(Database& database, bool create) {
  if (checked_version(database, create) == schema_files().size()) return;
  Transaction transaction(database, Access::durable);
  // Another program may have got here first.
  for (const EmbeddedFile& file : schema_files().subspan(checked_version(database, create))) {
    database.run_script(std::string(file.content));
  }
  database.run_script(fmt::format("PRAGMA application_id = {}; PRAGMA user_version = {}",
                                  application_number(), schema_files().size()));
  transaction.commit();
}

}  // namespace clotscan::workspace
