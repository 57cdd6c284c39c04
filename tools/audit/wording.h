// A report's words: the sentence to quote, and a search for those that only codes care about.
#pragma once

#include <fmt/format.h>

#include <algorithm>
#include <initializer_list>
#include <string>
#include <string_view>

#include "corpora/ascii.h"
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
  explicit Wording(std::string_view text) : text_(lowered(std::string(text))) {}
  [[nodiscard]] bool has(std::initializer_list<std::string_view> words) const {
    return std::ranges::any_of(words, [&](auto word) { return text_.find(word) != text_.npos; });
  }
  [[nodiscard]] bool is(std::initializer_list<std::string_view> words) const {
    return std::ranges::count(words, text_) > 0;
  }
  // As has(), but not inside a longer word.
  [[nodiscard]] bool has_word(std::initializer_list<std::string_view> words) const {
    return std::ranges::any_of(words, [&](auto word) { return find_word(word) != text_.npos; });
  }
  [[nodiscard]] const std::string& text() const { return text_; }

  // The text up to the first of these.
  [[nodiscard]] Wording before(std::initializer_list<std::string_view> ends) const {
    std::size_t end = text_.size();
    for (const std::string_view one : ends) end = std::min(end, text_.find(one));
    return Wording(std::string_view(text_).substr(0, end));
  }
  // The text after the first such word. Empty without one.
  [[nodiscard]] Wording after(std::string_view word) const {
    const std::size_t at = find_word(word);
    return Wording(at == text_.npos ? "" : std::string_view(text_).substr(at + word.size()));
  }
  // Without what it denies, each time up to the end of the clause: "a single embolus, with no
  // central emboli" does not speak of emboli.
  [[nodiscard]] Wording affirmed() const {
    Wording kept = *this;
    for (const std::string_view denial : {"no", "not", "without"}) {
      for (std::size_t at = 0; (at = kept.find_word(denial, at)) != text_.npos;) {
        const std::size_t end =
            std::min({kept.text_.find_first_of(",;:", at), kept.text_.find(" but ", at),
                      kept.text_.find(" except ", at), kept.text_.size()});
        kept.text_.erase(at, end - at);
      }
    }
    return kept;
  }

 private:
  [[nodiscard]] std::size_t find_word(std::string_view word, std::size_t from = 0) const {
    const auto is_letter = [&](std::size_t at) { return at < text_.size() && is_lower(text_[at]); };
    std::size_t at = text_.find(word, from);
    while (at != text_.npos && ((at > 0 && is_letter(at - 1)) || is_letter(at + word.size())))
      at = text_.find(word, at + 1);
    return at;
  }

  std::string text_;
};

}  // namespace clotscan::audit
