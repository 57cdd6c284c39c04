// A file that appears whole or not at all, and that only its owner can read.
#pragma once

#include <filesystem>
#include <span>
#include <string>
#include <string_view>

namespace clotscan {

// A regular file is written without a name and gets one in commit(), so that an error or a signal
// leaves an older file as it was. A symbolic link is followed. Standard output ("-"), devices and
// pipes are written directly. Every failure is an OutputError.
class OutputFile {
 public:
  explicit OutputFile(const std::string& path);
  OutputFile(const OutputFile&) = delete;
  OutputFile& operator=(const OutputFile&) = delete;
  ~OutputFile();

  // Not buffered: pass large pieces.
  void write(std::string_view bytes);
  void commit();

 private:
  void open_unnamed();
  void name_draft();
  [[noreturn]] void fail() const;

  std::string name_;
  int descriptor_ = -1;
  std::filesystem::path target_;  // Empty when writing directly.
  std::string draft_;             // The draft's name, while it has one.
};

// Throws a UsageError if writing `output` would replace one of `inputs`.
void refuse_to_replace_input(const std::string& output, std::span<const std::string> inputs);

}  // namespace clotscan
