// Splits text into words, numbers, marks and line breaks.
#pragma once

#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

#include "nlp/text/byte_classes.h"
#include "nlp/text/normalized_text.h"

namespace clotscan::nlp {

enum class TokenKind : std::uint8_t {
  word,      // Latin letters.
  number,    // Digits.
  syllable,  // One Hangul syllable: Korean spacing varies too much to build on.
  foreign,   // A word of another alphabet, or one ideograph.
  mark,      // One punctuation mark or symbol.
  newline,
  damaged,  // A control character or U+FFFD.
};

struct Token {
  std::uint64_t hash;   // Of the token in lower case.
  std::uint32_t begin;  // In the normalised text.
  std::uint32_t end;
  TokenKind kind;
};

// A text and its tokens. Reusing one for many texts reuses its memory.
class TokenizedText {
 public:
  void assign(std::string_view original);

  [[nodiscard]] std::span<const Token> tokens() const { return {tokens_.data(), count_}; }
  [[nodiscard]] const NormalizedText& text() const { return text_; }
  [[nodiscard]] std::string_view spelling(const Token& token) const {
    return {text_.view().data() + token.begin, token.end - token.begin};
  }

 private:
  void find_boundaries();
  void join_alphabetic();

  NormalizedText text_;
  std::vector<char> lowered_;
  std::vector<ByteClasses> blocks_;
  std::vector<Token> tokens_;
  std::size_t count_ = 0;
};

// The hash that a token with this spelling has. Model files depend on it: it must not change.
std::uint64_t token_hash(std::string_view spelling);

}  // namespace clotscan::nlp
