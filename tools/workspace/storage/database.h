// The connection behind a Workspace: cached statements, transactions, and errors that users can
// read.
#pragma once

#include <initializer_list>

#include "tools/workspace/storage/rows.h"
#include "tools/workspace/storage/turns.h"

namespace SQLite {  // NOLINT(readability-identifier-naming)
class Database;
}

namespace clotscan::workspace {

using Values = std::initializer_list<Value>;

class Database {
 public:
  // The file must exist.
  Database(std::string path, std::function<Moment()> clock);
  ~Database();

  [[nodiscard]] const std::string& path() const { return path_; }
  [[nodiscard]] Moment now() const { return clock_(); }

  Rows query(std::string_view sql, Values values = {});
  // Returns the number of rows that changed.
  std::size_t run(std::string_view sql, Values values = {});
  // Several statements, which are not cached.
  void run_script(const std::string& sql);

  // The first column of the first row, or T{} if there is no row.
  template <typename T = std::int64_t>
  T value(std::string_view sql, Values values = {}) {
    T result{};
    query(sql, values).next(result);
    return result;
  }

  template <typename T>
  std::vector<T> column(std::string_view sql, Values values = {}) {
    std::vector<T> all;
    Rows rows = query(sql, values);
    for (T one{}; rows.next(one);) all.push_back(one);
    return all;
  }

  // From here on, readers and a writer do not wait for each other.
  void start_log_ahead();
  [[nodiscard]] Turns& turns() { return *turns_; }

  // Into the empty file `draft`, as of one moment. Errors name `destination`.
  void copy_to(const std::string& draft, const std::string& destination);

 private:
  friend class Rows;
  friend class Transaction;

  // Throws for the connection's last error.
  [[noreturn]] void fail() const;

  std::string path_;
  std::function<Moment()> clock_;
  std::unique_ptr<SQLite::Database> connection_;
  Statements idle_;
  std::optional<Turns> turns_;
};

enum class Access : std::uint8_t {
  read,     // Sees the workspace as of one moment.
  durable,  // On the disk when commit() returns.
  quick,    // Survives a crash of the program, but a power cut may undo it, whole.
  bulk,     // As quick, and first lets every other waiting writer go.
};

// Rolls back unless it is committed. Only a read may be opened inside another.
class Transaction {
 public:
  Transaction(Database& database, Access access);
  Transaction(const Transaction&) = delete;
  Transaction& operator=(const Transaction&) = delete;
  ~Transaction();

  void commit();

 private:
  Database& database_;
  std::optional<Turns::Claim> claim_;
  bool open_ = false;
};

// UsageError past longest_page.
void check_paging(Paging paging);

// UsageError unless `text` is UTF-8 of up to `longest` bytes. `what` is as in "the note".
void check_text(std::string_view text, std::size_t longest, std::string_view what);

}  // namespace clotscan::workspace
