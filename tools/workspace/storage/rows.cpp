#include "tools/workspace/storage/rows.h"

#include <SQLiteCpp/Column.h>
#include <sqlite3.h>

#include "tools/workspace/storage/database.h"

namespace clotscan::workspace {

Rows::Rows(Database& database, Statements::node_type statement)
    : database_(database), statement_(std::move(statement)) {}

Rows::~Rows() {
  statement_.mapped()->tryReset();
  database_.idle_.insert(std::move(statement_));
}

bool Rows::step() {
  column_ = 0;
  const int result = statement_.mapped()->tryExecuteStep();
  if (result != SQLITE_ROW && result != SQLITE_DONE) database_.fail();
  return result == SQLITE_ROW;
}

bool Rows::at_null() const { return statement_.mapped()->isColumnNull(column_); }

std::int64_t Rows::whole() { return statement_.mapped()->getColumn(column_++).getInt64(); }

void Rows::refuse_name() const {
  throw InputError("{}: this release does not know a stored {}; use a newer Clotscan",
                   database_.path(), statement_.mapped()->getColumnName(column_ - 1));
}

void Rows::take(double& target) { target = statement_.mapped()->getColumn(column_++).getDouble(); }

void Rows::take(std::string_view& target) {
  const SQLite::Column column = statement_.mapped()->getColumn(column_++);
  const auto* bytes = static_cast<const char*>(column.getBlob());
  target = bytes == nullptr ? "" : std::string_view(bytes, column.getBytes());
}

void Rows::take(std::string& target) {
  std::string_view text;
  take(text);
  target = text;
}

}  // namespace clotscan::workspace
