#include "tools/workspace/backup.h"

#include <fcntl.h>
#include <unistd.h>

#include <cerrno>
#include <cstdlib>

#include "tools/workspace/access_log.h"
#include "tools/workspace/storage/database.h"
#include "tools/workspace/storage/own_files.h"

namespace clotscan::workspace {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view draft_ending = ".clotscan-draft-XXXXXX";

// SQLite writes only to a file with a name, which OutputFile does not give its drafts.
class Draft {
 public:
  explicit Draft(fs::path target)
      : target_(std::move(target)), name_(target_.string().append(draft_ending)) {
    const int descriptor = mkostemp(name_.data(), O_CLOEXEC);
    if (descriptor < 0) fail();
    close(descriptor);
  }
  Draft(const Draft&) = delete;
  Draft& operator=(const Draft&) = delete;
  ~Draft() { unlink(name_.c_str()); }

  [[nodiscard]] const std::string& name() const { return name_; }

  void commit() const {
    if (rename(name_.c_str(), target_.c_str()) != 0) fail();
    // The new name, too, must survive a power cut.
    const int folder = open(target_.parent_path().c_str(), O_RDONLY | O_CLOEXEC);
    fsync(folder);
    close(folder);
  }

 private:
  [[noreturn]] void fail() const {
    throw StorageError("cannot write {}: {}; choose another place with -o", target_.string(),
                       std::generic_category().message(errno));
  }

  fs::path target_;
  std::string name_;
};

}  // namespace

void remove_unfinished_backups(const std::string& path) {
  std::error_code ignored;
  const fs::path target = fs::weakly_canonical(fs::absolute(path, ignored), ignored);
  const std::string pattern = target.filename().string().append(draft_ending);
  for (const auto& entry : fs::directory_iterator(target.parent_path(), ignored)) {
    const std::string name = entry.path().filename();
    if (name.size() == pattern.size() &&
        name.starts_with(pattern.substr(0, pattern.rfind('-') + 1)))
      fs::remove(entry, ignored);
  }
}

void back_up(Workspace& workspace, Actor actor, const std::string& path) {
  if (path.empty() || path == "-") throw UsageError("name the backup's file with -o FILE");
  refuse_own_files(workspace, path);
  const fs::path target = fs::weakly_canonical(fs::absolute(path));
  if (fs::exists(target) && !(fs::is_regular_file(target) && fs::is_empty(target)) &&
      !is_workspace(target)) {
    throw UsageError("{} exists and is not an earlier backup; choose another name with -o", path);
  }
  // SQLite would apply that file's log to the copy.
  if (fs::exists(target.string() + "-wal")) {
    throw UsageError("{} is a workspace in use; choose another name with -o", path);
  }
  remove_unfinished_backups(path);
  const Draft draft(target);
  workspace.database().copy_to(draft.name(), path);
  draft.commit();
  // Last, so that a workspace on a full disk can still be copied to another.
  try {
    write_log(workspace, actor, "backup");
  } catch (const StorageError& error) {
    throw StorageError("the backup {} is whole, but was not logged: {}", path, error.what());
  }
}

}  // namespace clotscan::workspace
