// Tells a line that an author ended from one that a fixed page width ended.
#pragma once

#include <span>
#include <string_view>

#include "nlp/grammar/document.h"

namespace clotscan::nlp {

struct LineEnd {
  std::size_t offset;  // Of the line break.
  bool blank_line;     // Whether one follows.
  std::span<const Word> earlier;
  const Token& next;
  std::uint8_t next_classes;
};

class HardWraps {
 public:
  explicit HardWraps(std::string_view text);

  // Whether the sentence runs on in the next line.
  [[nodiscard]] bool wraps(const LineEnd& end) const;
  // Whether the paragraph runs on, after a sentence that happened to end at the margin.
  [[nodiscard]] bool wraps_after_stop(const LineEnd& end) const;

  // Of the line around `offset`, looking no further than `reach` to either side.
  [[nodiscard]] std::size_t line_length(std::size_t offset, std::size_t reach) const {
    return line_at(offset, reach).size();
  }

 private:
  [[nodiscard]] std::string_view line_at(std::size_t offset, std::size_t reach) const;
  // Whether the next line's first word would not have fitted on this one.
  [[nodiscard]] bool is_full(const LineEnd& end, std::size_t slack) const;
  [[nodiscard]] bool starts_item(const LineEnd& end) const;

  std::string_view text_;
  bool has_stops_;
  std::size_t width_ = 0;  // Of the longest line, or of the first that no page could hold.
};

}  // namespace clotscan::nlp
