// A reader that remembers the text of its site lexicons, so that a model file can carry them.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "nlp/reader.h"

namespace clotscan::models {

// The files' entries without their comments, which may name people. Throws InputError, with the
// file and line, for a wrong entry.
std::vector<std::string> read_lexicons(std::span<const std::string> paths);

class SiteReader {
 public:
  explicit SiteReader(std::vector<std::string> lexicons = {});

  [[nodiscard]] const nlp::Reader& reader() const { return reader_; }
  [[nodiscard]] const std::vector<std::string>& lexicons() const { return lexicons_; }

 private:
  std::vector<std::string> lexicons_;
  nlp::Reader reader_;
};

}  // namespace clotscan::models
