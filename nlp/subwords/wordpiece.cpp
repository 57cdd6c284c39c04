#include "nlp/subwords/wordpiece.h"

#include <unicode/utf8.h>

#include <algorithm>
#include <array>
#include <utility>

#include "nlp/subwords/piece_index.h"

namespace clotscan::nlp {
namespace {

constexpr std::size_t longest_word = 100;  // In code points. A longer one is unknown.

class WordPieceEncoder final : public SubwordEncoder {
 public:
  explicit WordPieceEncoder(WordPieceSettings settings)
      : index_(std::move(settings.pieces)),
        spelling_(settings.spelling),
        unknown_(mark(settings.unknown)),
        opening_(mark(settings.opening)),
        closing_(mark(settings.closing)) {}

  void encode(std::string_view text, std::vector<TokenId>& ids) const override {
    const std::string words = bert_words(text, spelling_);
    for (std::size_t start = 0; start < words.size();) {
      PieceHash hash;
      std::size_t end = start;
      while (words[end] != ' ') hash.add(words[end++]);
      if (end > start) append_word({&words[start], end - start}, hash, ids);
      start = end + 1;
    }
  }

  [[nodiscard]] TokenId opening() const override { return opening_; }
  [[nodiscard]] TokenId closing() const override { return closing_; }
  [[nodiscard]] std::size_t size() const override { return index_.pieces().size(); }

  void save(ArchiveWriter& out) const override {
    out.string(wordpiece_kind);
    out.strings(index_.pieces());
    out.flag(spelling_.lower_case);
    out.flag(spelling_.strip_accents);
    out.flag(spelling_.split_chinese);
    for (const TokenId id : {unknown_, opening_, closing_}) out.string(index_.pieces()[id]);
  }

 private:
  [[nodiscard]] TokenId mark(std::string_view name) const {
    const std::optional<TokenId> id = index_.find(name);
    if (!id) throw InputError("the vocabulary lacks {:?}", name.substr(0, longest_word));
    return *id;
  }

  void append_word(std::string_view word, PieceHash hash, std::vector<TokenId>& ids) const {
    const auto begins_character = [](char c) { return !U8_IS_TRAIL(c); };
    if (word.size() > longest_word &&
        std::cmp_greater(std::ranges::count_if(word, begins_character), longest_word)) {
      ids.push_back(unknown_);
    } else if (const std::optional<TokenId> whole = index_.find(hash, {}, word)) {
      ids.push_back(*whole);
    } else if (const std::size_t before = ids.size(); !append_pieces(word, ids)) {
      ids.resize(before);
      ids.push_back(unknown_);
    }
  }

  // False if some part of the word is in no piece.
  bool append_pieces(std::string_view rest, std::vector<TokenId>& ids) const {
    std::array<PieceHash, U8_MAX_LENGTH * longest_word + 1> hashes;
    for (std::string_view prefix; !rest.empty(); prefix = "##") {
      std::size_t length = std::min(rest.size(), index_.longest());
      hashes[0] = PieceHash(prefix);
      for (std::size_t i = 0; i < length; ++i) (hashes[i + 1] = hashes[i]).add(rest[i]);
      for (;; --length) {
        if (length == 0) return false;
        if (length < rest.size() && U8_IS_TRAIL(rest[length])) continue;
        if (const auto id = index_.find(hashes[length], prefix, rest.substr(0, length))) {
          ids.push_back(*id);
          break;
        }
      }
      rest.remove_prefix(length);
    }
    return true;
  }

  PieceIndex index_;
  BertSpelling spelling_;
  TokenId unknown_;
  TokenId opening_;
  TokenId closing_;
};

}  // namespace

std::shared_ptr<const SubwordEncoder> wordpiece_encoder(WordPieceSettings settings) {
  return std::make_shared<WordPieceEncoder>(std::move(settings));
}

std::shared_ptr<const SubwordEncoder> load_wordpiece_encoder(ArchiveReader& in) {
  return wordpiece_encoder({
      .pieces = in.strings(),
      .spelling = {.lower_case = in.flag(), .strip_accents = in.flag(), .split_chinese = in.flag()},
      .unknown = std::string(in.string()),
      .opening = std::string(in.string()),
      .closing = std::string(in.string()),
  });
}

}  // namespace clotscan::nlp
