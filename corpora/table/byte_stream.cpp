#include "corpora/table/byte_stream.h"

#include <unistd.h>
#include <zlib.h>

#include <algorithm>
#include <cerrno>
#include <filesystem>
#include <system_error>
#include <utility>

#include "corpora/error.h"

namespace clotscan {
namespace {

// Small enough to stay in the cache from reading to parsing, and over twice zlib's buffer, so that
// zlib reads plain files without a copy.
constexpr unsigned piece_bytes = 128 << 10;

}  // namespace

ByteStream::ByteStream(const std::string& path)
    : name_(path == "-" ? "standard input" : path),
      path_(path == "-" ? "/dev/stdin" : path),
      file_(path == "-" ? gzdopen(dup(STDIN_FILENO), "rb") : gzopen(path.c_str(), "rbe"), gzclose) {
  if (!file_) throw InputError("cannot open {}: {}", name_, std::generic_category().message(errno));
  std::error_code error;
  if (const auto size = std::filesystem::file_size(path_, error); !error) size_ = size;
  gzbuffer(file_.get(), piece_bytes / 4);
  append(head_, 256);
}

std::string ByteStream::seekable_path() const {
  if (!size_ || gzdirect(file_.get()) == 0) {
    throw InputError(
        "{}: Parquet and xlsx cannot be read from a pipe or from gzip; "
        "save the file unpacked and give its name",
        name_);
  }
  return path_;
}

bool ByteStream::read(std::string& out) {
  const std::size_t before = out.size();
  if (!std::exchange(started_, true)) out += head_;
  append(out, piece_bytes);
  return out.size() > before;
}

void ByteStream::append(std::string& out, unsigned count) {
  const std::size_t before = out.size();
  out.resize(before + count);
  const int got = gzread(file_.get(), &out[before], count);
  int status = Z_OK;
  gzerror(file_.get(), &status);
  if (status == Z_ERRNO) {
    throw InputError("cannot read {}: {}", name_, std::generic_category().message(errno));
  }
  if (status != Z_OK) {
    throw InputError("{}: the gzip data is damaged or cut short; copy the file again", name_);
  }
  out.resize(before + got);
}

Progress ByteStream::progress() const {
  // A pipe has no offset in its compressed bytes.
  const auto done = size_ ? gzoffset(file_.get()) : gztell(file_.get());
  return {.bytes_done = static_cast<std::uint64_t>(std::max<z_off_t>(done, 0)),
          .bytes_total = size_};
}

}  // namespace clotscan
