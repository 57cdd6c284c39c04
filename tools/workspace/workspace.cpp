#include "tools/workspace/workspace.h"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <filesystem>
#include <fstream>

#include "corpora/times.h"
#include "tools/workspace/storage/schema.h"

namespace clotscan::workspace {
namespace {

namespace fs = std::filesystem;

// SQLite gives its side files the permissions of this one.
void create_for_owner(const std::string& path) {
  const int descriptor = open(path.c_str(), O_CREAT | O_WRONLY | O_CLOEXEC, S_IRUSR | S_IWUSR);
  const bool made = descriptor >= 0 && fchmod(descriptor, S_IRUSR | S_IWUSR) == 0;
  const int cause = errno;
  if (descriptor >= 0) close(descriptor);
  if (!made) {
    throw StorageError("cannot create {}: {}; check its folder", path,
                       std::generic_category().message(cause));
  }
}

void prepare_file(const std::string& path, bool create) {
  if (path.empty() || path == "-") throw UsageError("a workspace is a file; give its name");
  std::error_code error;
  const fs::file_status status = fs::status(path, error);
  if (fs::exists(status) && !fs::is_regular_file(status)) {
    throw InputError("{}: a workspace is one regular file; name one, such as site.clotscan", path);
  }
  if (create && (!fs::exists(status) || fs::is_empty(path, error))) {
    create_for_owner(path);
  } else if (!fs::exists(status)) {
    throw InputError("cannot open the workspace {}: {}; 'clotscan import WORKSPACE FILE' makes one",
                     path, error.message());
  }
}

Moment system_time() {
  return std::chrono::floor<std::chrono::seconds>(std::chrono::system_clock::now());
}

}  // namespace

Workspace::Workspace(const std::string& path, OpenOptions options) {
  prepare_file(path, options.create);
  if (!options.clock) options.clock = system_time;
  database_ = std::make_unique<Database>(path, std::move(options.clock));
  migrate(*database_, options.create);
  database_->start_log_ahead();
}

Workspace::Workspace(Workspace&&) noexcept = default;
Workspace& Workspace::operator=(Workspace&&) noexcept = default;
Workspace::~Workspace() = default;

const std::string& Workspace::path() const { return database_->path(); }
Moment Workspace::now() const { return database_->now(); }

bool is_workspace(const std::string& path) {
  if (std::error_code error; !fs::is_regular_file(path, error)) return false;
  std::string header(72, '\0');
  std::ifstream(path, std::ios::binary).read(header.data(), std::ssize(header));
  return header.starts_with("SQLite format 3") && header.ends_with(application_id);
}

void refuse_to_replace_workspace(const std::string& path) {
  if (path == "-") return;
  std::error_code unreachable;
  const std::string file = fs::weakly_canonical(path, unreachable);
  for (const std::string_view suffix : {"-wal", "-shm", ""}) {
    if (file.ends_with(suffix) && is_workspace(file.substr(0, file.size() - suffix.size()))) {
      throw UsageError("{} is a workspace, or part of one, and would be lost; choose another name",
                       path);
    }
  }
}

std::string to_iso(Moment moment) {
  using namespace std::chrono;
  const hh_mm_ss clock(moment - floor<days>(moment));
  return fmt::format("{}T{:02}:{:02}:{:02}Z", to_string({local_seconds(moment.time_since_epoch())}),
                     clock.hours().count(), clock.minutes().count(), clock.seconds().count());
}

}  // namespace clotscan::workspace
