#include "nlp/text/tokenizer.h"

#include <unicode/uchar.h>
#include <unicode/unistr.h>
#include <unicode/uscript.h>
#include <unicode/utf8.h>

#include <algorithm>
#include <array>
#include <bit>
#include <cstring>
#include <string>

#include "corpora/ascii.h"

namespace clotscan::nlp {
namespace {

constexpr std::size_t hash_step = 16;

// For each length, the bits of a step's two halves that lie within it.
constexpr auto within_length = [] {
  std::array<std::array<std::uint64_t, 2>, hash_step + 1> masks{};
  for (std::size_t length = 0; length <= hash_step; ++length) {
    for (std::size_t i = 0; i < length; ++i) masks[length][i / 8] |= 0xFFULL << (8 * (i % 8));
  }
  return masks;
}();

inline std::uint64_t hash_one_step(const char* bytes, std::size_t length, std::uint64_t seed) {
  std::uint64_t low = 0;
  std::uint64_t high = 0;
  std::memcpy(&low, bytes, 8);
  std::memcpy(&high, bytes + 8, 8);
  const auto product =
      static_cast<__uint128_t>((low & within_length[length][0]) ^ seed ^ 0xA0761D6478BD642F) *
      ((high & within_length[length][1]) ^ 0xE7037ED1A0B428DB);
  return static_cast<std::uint64_t>(product) ^ static_cast<std::uint64_t>(product >> 64);
}

// Loads whole steps, so `bytes` must be readable for hash_step bytes past its length.
inline std::uint64_t hash_padded(const char* bytes, std::size_t length) {
  if (length <= hash_step) [[likely]]
    return hash_one_step(bytes, length, 0);
  std::uint64_t hash = 0;
  for (std::size_t at = 0; at < length; at += hash_step) {
    hash = hash_one_step(bytes + at, std::min(hash_step, length - at), hash);
  }
  return hash;
}

// By first byte. Non-ASCII tokens are `foreign` until join_alphabetic has looked at them.
constexpr auto kind_by_byte = [] {
  std::array<TokenKind, 256> kinds{};
  for (std::size_t byte = 0; byte < kinds.size(); ++byte) {
    const auto c = static_cast<char>(byte);
    kinds[byte] = !is_ascii(c)                 ? TokenKind::foreign
                  : is_lower(c) || is_upper(c) ? TokenKind::word
                  : is_digit(c)                ? TokenKind::number
                  : c == '\n'                  ? TokenKind::newline
                  : c < ' ' || c == 0x7F       ? TokenKind::damaged
                                               : TokenKind::mark;
  }
  return kinds;
}();

TokenKind kind_of(UChar32 c) {
  if (is_hangul(c)) return TokenKind::syllable;
  if (c == 0xFFFD || u_charType(c) == U_CONTROL_CHAR) return TokenKind::damaged;
  if ((U_GET_GC_MASK(c) & (U_GC_L_MASK | U_GC_MC_MASK)) == 0) return TokenKind::mark;
  UErrorCode status = U_ZERO_ERROR;
  return uscript_getScript(c, &status) == USCRIPT_LATIN ? TokenKind::word : TokenKind::foreign;
}

}  // namespace

std::uint64_t token_hash(std::string_view spelling) {
  std::string padded;
  if (std::ranges::all_of(spelling, is_ascii)) {
    padded = spelling;
    std::ranges::transform(padded, padded.begin(), to_lower);
  } else {
    icu::UnicodeString::fromUTF8(spelling).foldCase().toUTF8String(padded);
  }
  const std::size_t length = padded.size();
  padded.append(hash_step, ' ');
  return hash_padded(padded.data(), length);
}

void TokenizedText::assign(std::string_view original) {
  text_.assign(original);
  find_boundaries();
  const char* bytes = lowered_.data();
  for (Token& token : std::span(tokens_.data(), count_)) {
    token.kind = kind_by_byte[static_cast<unsigned char>(bytes[token.begin])];
    token.hash = hash_padded(bytes + token.begin, token.end - token.begin);
  }
  if (!text_.is_ascii()) join_alphabetic();
}

void TokenizedText::find_boundaries() {
  // One block lies before the text, and one after the block in which it ends.
  blocks_.resize(text_.view().size() / 64 + 3);
  blocks_.front() = {.blank = ~0ULL};
  if (lowered_.size() < 64 * blocks_.size()) lowered_.resize(64 * blocks_.size());
  classify_bytes(text_.padded(), lowered_.data(), std::span(blocks_).subspan(1));

  std::size_t begun = 0;
  std::size_t ended = 0;
  for (std::size_t index = 1; index + 1 < blocks_.size(); ++index) {
    if (tokens_.size() < begun + 64) tokens_.resize(2 * (begun + 64));
    Token* const tokens = tokens_.data();
    const ByteClasses& block = blocks_[index];
    const auto back = [&](std::uint64_t ByteClasses::* mask, int count) {
      return block.*mask << count | blocks_[index - 1].*mask >> (64 - count);
    };
    const auto lower_ahead = [&](int count) {
      return block.lower >> count | blocks_[index + 1].lower << (64 - count);
    };
    using B = ByteClasses;
    // A lost line break glues words together: "effusionThrombus", "DVTImpression".
    const std::uint64_t glued =
        block.upper & ((back(&B::lower, 1) & back(&B::lower, 2)) |
                       (back(&B::upper, 1) & back(&B::upper, 2) & lower_ahead(1) & lower_ahead(2)));
    const std::uint64_t inside =
        ((block.lower | block.upper) & (back(&B::lower, 1) | back(&B::upper, 1)) & ~glued) |
        (block.digit & back(&B::digit, 1)) | block.continuation;

    const auto base = static_cast<std::uint32_t>(64 * (index - 1));
    for (std::uint64_t bits = ~inside & ~block.blank; bits != 0; bits &= bits - 1) {
      tokens[begun++].begin = base + std::countr_zero(bits);
    }
    for (std::uint64_t bits = ~inside & ~back(&B::blank, 1); bits != 0; bits &= bits - 1) {
      tokens[ended++].end = base + std::countr_zero(bits);
    }
  }
  count_ = begun;
}

// So far each non-ASCII character is a token of its own. Those that are letters join their word.
void TokenizedText::join_alphabetic() {
  const std::string_view text = text_.view();
  std::size_t kept = 0;
  bool in_word = false;
  bool stale_hash = false;
  const auto finish_word = [&] {
    if (stale_hash) tokens_[kept - 1].hash = token_hash(spelling(tokens_[kept - 1]));
    stale_hash = false;
  };
  for (Token token : std::span(tokens_.data(), count_)) {
    const bool ascii = token.kind != TokenKind::foreign;
    bool letter = token.kind == TokenKind::word;
    if (!ascii) {
      UChar32 c = 0;
      U8_GET_UNSAFE(text, token.begin, c);
      token.kind = kind_of(c);
      letter = token.kind == TokenKind::word || (token.kind == TokenKind::foreign && c < 0x2E80);
    }
    const bool joins = in_word && letter && (stale_hash || !ascii) &&
                       tokens_[kept - 1].end == token.begin && tokens_[kept - 1].kind == token.kind;
    if (joins) {
      tokens_[kept - 1].end = token.end;
    } else {
      finish_word();
      tokens_[kept++] = token;
    }
    in_word = letter;
    stale_hash = stale_hash || (letter && !ascii);
  }
  finish_word();
  count_ = kept;
}

}  // namespace clotscan::nlp
