#include "corpora/output_file.h"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <cstdio>
#include <cstdlib>
#include <memory>
#include <random>
#include <system_error>
#include <utility>

#include "corpora/error.h"

namespace clotscan {
namespace {

namespace fs = std::filesystem;

// The name at the end of a chain of links, which need not exist yet. The chain ends early at the
// name of an open descriptor, where /dev/stdout leads.
fs::path follow_links(fs::path path, const fs::path& descriptors) {
  constexpr int max_links = 40;
  std::error_code error;
  for (int links = 0; links < max_links && fs::is_symlink(path, error); ++links) {
    if (fs::equivalent(path.parent_path(), descriptors, error)) break;
    path = path.parent_path() / fs::read_symlink(path, error);
  }
  return path;
}

constexpr mode_t owner_only = S_IRUSR | S_IWUSR;

int create(const std::string& name) {
  return open(name.c_str(), O_CREAT | O_EXCL | O_RDWR | O_CLOEXEC, owner_only);
}

std::string draft_name(const fs::path& target) {
  std::random_device random;
  return target.parent_path() / fmt::format(".clotscan-{:08x}{:08x}.part", random(), random());
}

}  // namespace

OutputFile::OutputFile(const std::string& path) : name_(path == "-" ? "standard output" : path) {
  if (path.empty())
    throw UsageError("the output's name is empty; name a file, or - for standard output");
  const fs::path descriptors = "/dev/fd";
  const fs::path target = follow_links(fs::absolute(path), descriptors);
  std::error_code error;
  struct stat status{};
  if (path == "-") {
    descriptor_ = dup(STDOUT_FILENO);
  } else if (fs::equivalent(target.parent_path(), descriptors, error) &&
             fs::exists(target, error)) {
    // Sharing the descriptor keeps the shell's position in the file, and its >>.
    descriptor_ = dup(static_cast<int>(std::strtol(target.filename().c_str(), nullptr, 10)));
  } else if (stat(target.c_str(), &status) == 0 && !S_ISREG(status.st_mode)) {
    descriptor_ = open(target.c_str(), O_WRONLY | O_CLOEXEC);
  } else if (access(target.c_str(), W_OK) == 0 || errno == ENOENT) {
    target_ = target;
    open_unnamed();
  }
  if (descriptor_ < 0) fail();
}

OutputFile::~OutputFile() {
  if (descriptor_ >= 0) close(descriptor_);
  if (!draft_.empty()) unlink(draft_.c_str());
}

void OutputFile::open_unnamed() {
#ifdef O_TMPFILE
  descriptor_ = open(target_.parent_path().c_str(), O_TMPFILE | O_RDWR | O_CLOEXEC, owner_only);
  if (descriptor_ >= 0) return;
#endif
  // Network file systems cannot make a file without a name, but they keep one that has lost it.
  const std::string name = draft_name(target_);
  descriptor_ = create(name);
  if (descriptor_ >= 0) unlink(name.c_str());
}

// Neither a link nor a copy can replace a file in one step, so the draft gets its own name first.
void OutputFile::name_draft() {
  draft_ = draft_name(target_);
  const std::string unnamed = fmt::format("/proc/self/fd/{}", descriptor_);
  if (linkat(AT_FDCWD, unnamed.c_str(), AT_FDCWD, draft_.c_str(), AT_SYMLINK_FOLLOW) == 0) return;

  // A file that has lost its name cannot get another.
  const std::unique_ptr<std::FILE, int (*)(std::FILE*)> source(fdopen(descriptor_, "rb"),
                                                               std::fclose);
  if (!source) fail();
  descriptor_ = create(draft_);
  if (descriptor_ < 0 || std::fseek(source.get(), 0, SEEK_SET) != 0) fail();
  std::string piece(1 << 20, '\0');
  while (const std::size_t size = std::fread(piece.data(), 1, piece.size(), source.get())) {
    write({piece.data(), size});
  }
  if (std::ferror(source.get()) != 0 || fsync(descriptor_) != 0) fail();
}

void OutputFile::write(std::string_view bytes) {
  while (!bytes.empty()) {
    const ssize_t written = ::write(descriptor_, bytes.data(), bytes.size());
    if (written >= 0) {
      bytes.remove_prefix(written);
    } else if (errno != EINTR) {
      fail();
    }
  }
}

void OutputFile::commit() {
  if (target_.empty()) return;
  // Some file systems report a full disk only here.
  if (fsync(descriptor_) != 0) fail();
  name_draft();
  if (close(std::exchange(descriptor_, -1)) != 0) fail();
  if (rename(draft_.c_str(), target_.c_str()) != 0) fail();
  draft_.clear();
}

void OutputFile::fail() const {
  const int cause = errno;
  const char* remedy = "; choose another place with -o";
  if (cause == ENOSPC || cause == EDQUOT) remedy = "; free some space, or write to another disk";
  if (cause == ENOENT) remedy = "; create its folder first";
  if (cause == EISDIR) remedy = "; name a file in it";
  if (cause == EPIPE) remedy = "";
  throw OutputError("cannot write {}: {}{}", name_, std::generic_category().message(cause), remedy);
}

void refuse_to_replace_input(const std::string& output, std::span<const std::string> inputs) {
  std::error_code error;
  if (output == "-" || !fs::is_regular_file(output, error)) return;
  for (const std::string& input : inputs) {
    if (fs::equivalent(input == "-" ? "/dev/stdin" : input, output, error)) {
      throw UsageError("{} is also an input and would be lost; choose another name with -o",
                       output);
    }
  }
}

}  // namespace clotscan
