// One connection to a workspace: the SQLite file that holds reports, labels, users and models.
// The other headers of this folder are the things that can be done with it.
#pragma once

#include <chrono>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "corpora/error.h"

namespace clotscan::workspace {

enum class ReportKey : std::int64_t {};  // One version of one report.
enum class UserId : std::int64_t {};
enum class EventId : std::int64_t {};
enum class ModelId : std::int64_t {};
enum class TokenId : std::int64_t {};

// Who does something. Unset: whoever ran the command, who is logged by login name.
using Actor = std::optional<UserId>;
using Moment = std::chrono::sys_seconds;

// Any call may also throw UsageError, for a value that is wrong in itself.
class NotFoundError : public Error {
 public:
  using Error::Error;
};

// The call does not fit what the workspace now holds, such as a name that is taken.
class ConflictError : public Error {
 public:
  using Error::Error;
};

// The disk is full or fails, or the file is locked for too long. Nothing was changed.
class StorageError : public OutputError {
 public:
  using OutputError::OutputError;
};

inline constexpr std::size_t longest_page = 1000;

struct Paging {
  std::size_t offset = 0;
  std::size_t limit = 50;  // Up to longest_page.
};

template <typename Item>
struct Page {
  std::vector<Item> items;
  std::size_t total = 0;  // On all pages.
};

struct OpenOptions {
  bool create = false;            // Make the file if there is none.
  std::function<Moment()> clock;  // Unset: the system's.
};

class Database;

// For one thread at a time: open one for each thread, and keep it, since it caches its statements.
// Any number may be open, in any number of processes. A call that returns has reached the disk.
class Workspace {
 public:
  // Throws an InputError that names a file that is missing, foreign or newer.
  explicit Workspace(const std::string& path, OpenOptions options = {});
  Workspace(Workspace&&) noexcept;
  Workspace& operator=(Workspace&&) noexcept;
  ~Workspace();

  [[nodiscard]] const std::string& path() const;
  [[nodiscard]] Moment now() const;
  // For the files of this folder alone.
  [[nodiscard]] Database& database() { return *database_; }

 private:
  std::unique_ptr<Database> database_;
};

// Whether `path` is a regular file that Clotscan made as a workspace, of any version.
// Ask before opening it: closing any handle to a file drops the locks that SQLite holds on it.
bool is_workspace(const std::string& path);

// UsageError if `path` is a workspace, or one of the files that SQLite keeps beside one.
void refuse_to_replace_workspace(const std::string& path);

// "2025-01-06T08:42:00Z".
std::string to_iso(Moment moment);

}  // namespace clotscan::workspace
