#include "tools/workspace/storage/turns.h"

#include <fcntl.h>
#include <unistd.h>

#include <cerrno>
#include <system_error>
#include <thread>

#include "tools/workspace/workspace.h"

namespace clotscan::workspace {
namespace {

// Each kind has a byte of its own.
struct flock byte_lock(Turns::Kind kind, short type) {
  return {.l_type = type, .l_whence = SEEK_SET, .l_start = static_cast<off_t>(kind), .l_len = 1};
}

}  // namespace

Turns::Turns(const std::string& log_path)
    : descriptor_(open(log_path.c_str(), O_RDWR | O_CLOEXEC)) {
  if (descriptor_ < 0) {
    throw StorageError("cannot open {}: {}; check who may write it and its folder", log_path,
                       std::generic_category().message(errno));
  }
}

Turns::~Turns() { close(descriptor_); }

void Turns::give_way() const {
  using namespace std::chrono_literals;
  for (int tries = 0; tries < 200; ++tries) {
    auto lock = byte_lock(Kind::short_write, F_WRLCK);
    if (fcntl(descriptor_, F_OFD_GETLK, &lock) != 0 || lock.l_type == F_UNLCK) return;
    std::this_thread::sleep_for(500us);
  }
}

Turns::Claim::Claim(Turns& turns, Kind kind) : turns_(turns), kind_(kind) {
  auto lock = byte_lock(kind, kind == Kind::long_job ? F_WRLCK : F_RDLCK);
  if (fcntl(turns.descriptor_, F_OFD_SETLK, &lock) == 0) return;
  if (errno == EAGAIN) {
    throw ConflictError(
        "files are being imported, or a model applied; try again when that is done");
  }
  throw StorageError("cannot lock the workspace: {}; keep it on a local disk",
                     std::generic_category().message(errno));
}

Turns::Claim::~Claim() {
  auto lock = byte_lock(kind_, F_UNLCK);
  fcntl(turns_.descriptor_, F_OFD_SETLK, &lock);
}

}  // namespace clotscan::workspace
