// Text with its typographic variety removed, which still knows where each byte came from.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "nlp/text/span.h"

namespace clotscan::nlp {

constexpr bool is_hangul(std::int32_t code_point) {
  return code_point >= 0xAC00 && code_point <= 0xD7A3;
}

// NFKC, with accents and invisible characters dropped, dashes and quotes made plain, and every
// kind of line break (CR, CRLF, "<br>", a literal "\n") made LF. Letter case is kept.
class NormalizedText {
 public:
  // Readers may load this many bytes past the end; they are spaces.
  static constexpr std::size_t padding = 128;

  // Bytes that are not UTF-8 become U+FFFD.
  void assign(std::string_view original);

  [[nodiscard]] std::string_view view() const { return {text_.data(), text_.size() - padding}; }
  [[nodiscard]] const char* padded() const { return text_.data(); }
  [[nodiscard]] bool is_ascii() const { return ascii_; }

  // Where bytes [begin, end) of view() stood in the original. Never splits a character.
  [[nodiscard]] Span original(std::uint32_t begin, std::uint32_t end) const;

 private:
  // A character, with its accents, that normalisation changed.
  struct Edit {
    Span here;
    Span original;
  };

  void append_unicode(std::string_view original);

  std::string text_ = std::string(padding, ' ');
  std::vector<Edit> edits_;
  bool ascii_ = true;
};

}  // namespace clotscan::nlp
