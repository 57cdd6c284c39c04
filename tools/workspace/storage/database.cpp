#include "tools/workspace/storage/database.h"

#include <SQLiteCpp/Backup.h>
#include <SQLiteCpp/Statement.h>
#include <sqlite3.h>

#include <filesystem>
#include <limits>
#include <thread>

#include "corpora/clinical/identifier.h"
#include "corpora/table/text_stream.h"

namespace clotscan::workspace {
namespace {

using namespace std::chrono_literals;

// SQLite's own handler soon sleeps for 100 ms at a time, far longer than a transaction takes here.
int wait_for_lock(void* /*unused*/, int tries) {
  constexpr auto pause = 500us;
  std::this_thread::sleep_for(pause);
  return tries < 60s / pause ? 1 : 0;
}

// SQLite's messages hold no values, so they hold no patient's data.
[[noreturn]] void explain(int code, std::string_view message, const std::string& path) {
  switch (code & 0xff) {
    case SQLITE_FULL:
      throw StorageError("cannot write {}: the disk is full; free some space and try again", path);
    case SQLITE_IOERR:
      throw StorageError(
          "cannot use {}: the disk is full, over a limit or failing; check it and try again", path);
    case SQLITE_BUSY:
      throw StorageError("{} has been locked for a minute by another program; close that one",
                         path);
    case SQLITE_READONLY:
    case SQLITE_CANTOPEN:
      throw StorageError("cannot open {} for writing; check who may write it and its folder", path);
    case SQLITE_NOTADB:
      throw InputError("{}: not a Clotscan workspace; 'clotscan import WORKSPACE FILE' makes one",
                       path);
    case SQLITE_CORRUPT:
      throw InputError("{}: the workspace is damaged or cut short; restore a backup", path);
    default:
      throw Error("{}: {}", path, message);
  }
}

// Absolute, since SQLite gives names like ":memory:" and "file:" a meaning of its own.
std::unique_ptr<SQLite::Database> connect(const std::string& path) {
  return std::make_unique<SQLite::Database>(std::filesystem::absolute(path).string(),
                                            SQLite::OPEN_READWRITE | SQLite::OPEN_NOMUTEX);
}

// id_key() for statements. No table or index depends on it, so any SQLite can check the file.
void id_key_in_sql(sqlite3_context* context, int /*count*/, sqlite3_value** arguments) {
  const auto* text = reinterpret_cast<const char*>(sqlite3_value_text(arguments[0]));
  const std::string key(
      id_key({text, static_cast<std::size_t>(sqlite3_value_bytes(arguments[0]))}));
  sqlite3_result_text(context, key.c_str(), static_cast<int>(key.size()), SQLITE_TRANSIENT);
}

struct Binder {
  SQLite::Statement& statement;
  int index = 0;

  void operator()(std::monostate /*null*/) { statement.bind(++index); }
  void operator()(std::int64_t number) { statement.bind(++index, number); }
  void operator()(double number) { statement.bind(++index, number); }
  void operator()(std::string_view text) { statement.bind(++index, std::string(text)); }
  void operator()(Blob blob) {
    statement.bind(++index, blob.bytes.data(), static_cast<int>(blob.bytes.size()));
  }
};

}  // namespace

Database::Database(std::string path, std::function<Moment()> clock)
    : path_(std::move(path)), clock_(std::move(clock)) {
  try {
    connection_ = connect(path_);
    connection_->createFunction("id_key", 1, /*abDeterministic=*/true, nullptr, id_key_in_sql);
  } catch (const SQLite::Exception& error) {
    explain(error.getErrorCode(), error.what(), path_);
  }
  sqlite3_busy_handler(connection_->getHandle(), wait_for_lock, nullptr);
  // Sorting in memory keeps patients' data out of the temporary folder. The default cache of 2 MB
  // would not hold the upper pages of a large workspace's indexes.
  run_script(
      "PRAGMA foreign_keys = ON; PRAGMA trusted_schema = OFF; PRAGMA temp_store = MEMORY;"
      "PRAGMA recursive_triggers = ON; PRAGMA fullfsync = ON; PRAGMA cache_size = -16384;"
      "PRAGMA journal_size_limit = 33554432");
}

Database::~Database() = default;

Rows Database::query(std::string_view sql, Values values) {
  try {
    auto place = idle_.find(sql);
    if (place == idle_.end()) {
      place =
          idle_.emplace(sql, std::make_unique<SQLite::Statement>(*connection_, std::string(sql)));
    }
    Binder bind{*place->second};
    for (const Value& value : values) std::visit(bind, value.held);
    return {*this, idle_.extract(place)};
  } catch (const SQLite::Exception&) {
    fail();
  }
}

std::size_t Database::run(std::string_view sql, Values values) {
  for (Rows rows = query(sql, values); rows.next();) {
  }
  return connection_->getChanges();
}

void Database::run_script(const std::string& sql) {
  if (connection_->tryExec(sql) != SQLITE_OK) fail();
}

void Database::start_log_ahead() {
  if (value<std::string>("PRAGMA journal_mode = WAL") != "wal") {
    throw StorageError("{}: this file system cannot hold a workspace; use a local disk", path_);
  }
  // The first read makes the log's file.
  run("SELECT 1 FROM sqlite_schema LIMIT 1");
  turns_.emplace(sqlite3_filename_wal(sqlite3_db_filename(connection_->getHandle(), "main")));
}

void Database::copy_to(const std::string& draft, const std::string& destination) {
  try {
    const auto copy = connect(draft);
    copy->exec("PRAGMA journal_mode = OFF; PRAGMA synchronous = FULL");
    // In one step, which is one read: a write between steps would start the copy again.
    const int result = SQLite::Backup(*copy, *connection_).executeStep();
    if (result != SQLITE_DONE) explain(result, sqlite3_errstr(result), path_);
  } catch (const SQLite::Exception& error) {
    explain(error.getErrorCode(), error.what(), destination);
  }
}

void Database::fail() const {
  explain(connection_->getErrorCode(), connection_->getErrorMsg(), path_);
}

Transaction::Transaction(Database& database, Access access) : database_(database) {
  if (access == Access::read) {
    if (sqlite3_get_autocommit(database.connection_->getHandle()) == 0) return;
    database.run("BEGIN");
  } else {
    if (access == Access::bulk) {
      database.turns().give_way();
    } else if (database.turns_) {
      claim_.emplace(*database.turns_, Turns::Kind::short_write);
    }
    database.run_script(access == Access::durable ? "PRAGMA synchronous = FULL"
                                                  : "PRAGMA synchronous = NORMAL");
    // Whoever passes this many pages copies the log to the file. A long job gets there first.
    database.run_script(access == Access::bulk ? "PRAGMA wal_autocheckpoint = 3000"
                                               : "PRAGMA wal_autocheckpoint = 5000");
    database.run("BEGIN IMMEDIATE");
  }
  open_ = true;
}

Transaction::~Transaction() {
  // After a full disk, SQLite has already rolled back.
  if (open_) database_.connection_->tryExec("ROLLBACK");
}

void Transaction::commit() {
  database_.run("COMMIT");
  open_ = false;
  claim_.reset();
}

void check_paging(Paging paging) {
  if (paging.limit > longest_page || paging.offset > std::numeric_limits<std::int32_t>::max()) {
    throw UsageError("a page holds up to {} rows, and starts within the list", longest_page);
  }
}

void check_text(std::string_view text, std::size_t longest, std::string_view what) {
  if (text.size() > longest)
    throw UsageError("{} is over {} bytes long; shorten it", what, longest);
  if (!is_utf8(text)) throw UsageError("{} is not UTF-8 text", what);
}

}  // namespace clotscan::workspace
