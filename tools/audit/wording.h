// A report's words: the sentence to quote, and a search for those that only codes care about.
#pragma once

#include <fmt/format.h>

#include <algorithm>
#include <initializer_list>
#include <string>
#include <string_view>

#include "models/evidence.h"

namespace clotscan::audit {

// A text without full stops is one sentence, and each of its clots would hold all of it.
inline constexpr std::size_t longest_sentence = 2000;

inline std::string one_line(std::string_view text, nlp::Span sentence, nlp::Span words = {}) {
  if (sentence.end > text.size() || sentence.empty()) return {};
  if (sentence.end - sentence.begin <= longest_sentence)
    return models::fold_white_space(sentence.of(text));
  std::size_t begin = std::max<std::size_t>(sentence.begin + longest_sentence / 2, words.begin) -
                      longest_sentence / 2;
  std::size_t end = std::min<std::size_t>(begin + longest_sentence, sentence.end);
  const auto is_inside_letter = [&](std::size_t at) {
    return at < text.size() && (text[at] & 0xC0) == 0x80;
  };
  while (is_inside_letter(begin)) ++begin;
  while (is_inside_letter(end)) ++end;
  return fmt::format("{}{}{}", begin > sentence.begin ? "... " : "",
                     models::fold_white_space(text.substr(begin, end - begin)),
                     end < sentence.end ? " ..." : "");
}

// Looks for words in small letters, in a text in any.
class Wording {
 public:
  explicit Wording(std::string_view text) : text_(text) {
    for (char& c : text_) c = c >= 'A' && c <= 'Z' ? static_cast<char>(c + 32) : c;
  }
  [[nodiscard]] bool has(std::initializer_list<std::string_view> words) const {
    return std::ranges::any_of(words, [&](auto word) { return text_.find(word) != text_.npos; });
  }
  [[nodiscard]] bool is(std::initializer_list<std::string_view> words) const {
    return std::ranges::count(words, text_) > 0;
  }

 private:
  std::string text_;
};

}  // namespace clotscan::audit
