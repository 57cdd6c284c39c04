// A checkpoint's file, read in place.
#pragma once

#include <array>
#include <bit>
#include <filesystem>
#include <string>
#include <string_view>

#include "corpora/error.h"

namespace clotscan::models::neural {

class MappedFile {
 public:
  // Throws InputError unless it is a regular file that can be read.
  explicit MappedFile(const std::filesystem::path& path);
  MappedFile(const MappedFile&) = delete;
  MappedFile& operator=(const MappedFile&) = delete;
  ~MappedFile();

  [[nodiscard]] std::string_view bytes() const { return bytes_; }
  [[nodiscard]] const std::string& name() const { return name_; }

 private:
  std::string name_;
  std::string_view bytes_;
};

[[noreturn]] void refuse_damaged(std::string_view file, std::string_view fault);

// A name from a file, made safe and short enough for a message.
std::string shown(std::string_view name);

// Takes bytes from the front of a file's content, and refuses the file if they are not there.
struct ByteCursor {
  std::string_view rest;
  std::string_view file;

  void require(bool holds, std::string_view fault) const {
    if (!holds) refuse_damaged(file, fault);
  }

  std::string_view take(std::size_t size) {
    require(size <= rest.size(), "it ends too soon");
    const std::string_view taken = rest.substr(0, size);
    rest.remove_prefix(size);
    return taken;
  }

  template <typename Number>
  Number number() {
    std::array<char, sizeof(Number)> bytes{};
    take(bytes.size()).copy(bytes.data(), bytes.size());
    return std::bit_cast<Number>(bytes);
  }
};

}  // namespace clotscan::models::neural
