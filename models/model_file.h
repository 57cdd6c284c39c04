// The envelope of every model file: a signature, a format version and a checksum.
// docs/training.md gives the layout.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "corpora/archive.h"

namespace clotscan::models {

// Raise it when a layout changes, and go on reading every earlier one.
inline constexpr std::uint32_t model_format_version = 1;

// The bytes of a file. `kind` says what the content is, such as "report classifier".
std::string seal_model(std::string_view kind, const ArchiveWriter& content);

class ModelFile {
 public:
  // Both throw an InputError that names a model that is foreign, newer, cut, damaged or of another
  // kind.
  ModelFile(const std::string& path, std::string_view kind);
  static ModelFile from_bytes(std::string bytes, std::string name, std::string_view kind);

  // It must not outlive this file.
  [[nodiscard]] ArchiveReader content() const;
  // The start of the checksum, which tells one model from another in the record of a run.
  [[nodiscard]] const std::string& fingerprint() const { return fingerprint_; }

 private:
  ModelFile(std::string bytes, std::string name, std::string_view kind);

  std::string bytes_;
  std::string name_;
  std::string fingerprint_;
};

}  // namespace clotscan::models
