// The bytes of a file, a pipe or standard input, with gzip undone.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>

#include "corpora/progress.h"

struct gzFile_s;  // NOLINT(readability-identifier-naming): zlib's name.

namespace clotscan {

class ByteStream {
 public:
  explicit ByteStream(const std::string& path);

  // The path, or "standard input".
  [[nodiscard]] const std::string& name() const { return name_; }
  // The first 256 bytes, which tell the format. read() still gives them.
  [[nodiscard]] const std::string& head() const { return head_; }
  // A path for formats that are read out of order. Pipes and gzip are an error.
  [[nodiscard]] std::string seekable_path() const;

  // Appends the next piece to `out`. False at the end.
  bool read(std::string& out);
  [[nodiscard]] Progress progress() const;

 private:
  void append(std::string& out, unsigned count);

  std::string name_;
  std::string path_;
  std::optional<std::uint64_t> size_;
  std::unique_ptr<gzFile_s, int (*)(gzFile_s*)> file_;
  std::string head_;
  bool started_ = false;
};

}  // namespace clotscan
