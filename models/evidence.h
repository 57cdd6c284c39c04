// The words behind a prediction, in the forms that output files hold.
#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "nlp/reading.h"

namespace clotscan::models {

// Turns byte offsets, in any order, into code point offsets after one pass over the text.
class CodePointIndex {
 public:
  explicit CodePointIndex(std::string_view text);

  [[nodiscard]] std::size_t at(std::size_t byte) const;

 private:
  static constexpr std::size_t stride = 128;

  std::string_view text_;
  std::vector<std::size_t> before_{0};
};

// `text` on one line: each run of white space or control characters becomes a single space.
std::string fold_white_space(std::string_view text);

// The sentence of `text` that decided, on one line.
std::string evidence(const nlp::Reading& reading, std::string_view text);

// A JSON array on one line, with positions in Unicode code points of `text`.
std::string findings_json(std::span<const nlp::Finding> findings, std::string_view text);

}  // namespace clotscan::models
