#include "nlp/subwords/unigram.h"

#include <unicode/utf8.h>

#include <algorithm>
#include <cmath>
#include <utility>

#include "nlp/subwords/character_map.h"
#include "nlp/subwords/piece_index.h"

namespace clotscan::nlp {
namespace {

constexpr TokenId opening_id = 0;
constexpr TokenId closing_id = 2;
constexpr TokenId unknown_id = 3;
constexpr double unknown_penalty = 10;
constexpr std::size_t longest_piece = 256;  // In bytes.
constexpr std::string_view word_start = "▁";

// The best way to cut a word up to some place.
struct Path {
  double score = 0;
  std::size_t start = 0;  // Of its last piece.
  TokenId id = -1;

  void consider(const Path& other) {
    if (id < 0 || other.score > score) *this = other;
  }
};

class UnigramEncoder final : public SubwordEncoder {
 public:
  explicit UnigramEncoder(UnigramSettings settings)
      : index_(std::move(settings.pieces)),
        scores_(std::move(settings.scores)),
        map_(std::move(settings.rules)),
        mask_(index_.find("<mask>")) {
    if (index_.find("<s>") != opening_id || index_.find("</s>") != closing_id ||
        index_.find("<unk>") != unknown_id) {
      throw InputError("the vocabulary does not begin with <s>, <pad>, </s> and <unk>");
    }
    if (scores_.size() != size() || index_.longest() > longest_piece ||
        !std::ranges::all_of(scores_, [](double score) { return std::isfinite(score); })) {
      throw InputError("a piece has no score, or is longer than {} bytes", longest_piece);
    }
    unknown_score_ = std::ranges::min(scores_) - unknown_penalty;
  }

  void encode(std::string_view text, std::vector<TokenId>& ids) const override {
    const std::string normal = map_.apply(text);
    std::string word;
    std::vector<Path> paths;
    const auto end_word = [&] {
      if (!word.empty()) append_word(word, paths, ids);
      word.clear();
    };
    for (std::string_view rest = normal; !rest.empty(); rest.remove_prefix(1)) {
      const bool marked = rest.starts_with(word_start);
      if (marked || rest[0] == ' ') end_word();
      if (rest[0] == ' ') continue;
      if (word.empty() && !marked) word = word_start;
      word += rest[0];
    }
    end_word();
  }

  [[nodiscard]] TokenId opening() const override { return opening_id; }
  [[nodiscard]] TokenId closing() const override { return closing_id; }
  [[nodiscard]] std::size_t size() const override { return index_.pieces().size(); }

  void save(ArchiveWriter& out) const override {
    out.string(unigram_kind);
    out.strings(index_.pieces());
    out.numbers<double>(scores_);
    out.string(map_.rules());
  }

 private:
  // Extends the best path to `start` by every piece that begins there.
  void extend(std::string_view word, std::size_t start, std::vector<Path>& paths) const {
    const double so_far = paths[start].score;
    const std::size_t last = std::min(word.size(), start + index_.longest());
    PieceHash hash;
    bool one_character = true;
    for (std::size_t end = start + 1; end <= last; ++end) {
      hash.add(word[end - 1]);
      if (end < word.size() && U8_IS_TRAIL(word[end])) continue;
      const std::optional<TokenId> id = index_.find(hash, {}, word.substr(start, end - start));
      if (id && *id > unknown_id && id != mask_) {
        paths[end].consider({so_far + scores_[*id], start, *id});
      } else if (one_character) {
        paths[end].consider({so_far + unknown_score_, start, unknown_id});
      }
      one_character = false;
    }
  }

  void append_word(std::string_view word, std::vector<Path>& paths,
                   std::vector<TokenId>& ids) const {
    paths.assign(word.size() + 1, {});
    for (std::size_t start = 0; start < word.size(); ++start) {
      if (!U8_IS_TRAIL(word[start])) extend(word, start, paths);
    }
    const auto first = std::ssize(ids);
    for (std::size_t end = word.size(); end > 0; end = paths[end].start) {
      const TokenId id = paths[end].id;
      if (id != unknown_id || std::ssize(ids) == first || ids.back() != id) ids.push_back(id);
    }
    std::reverse(ids.begin() + first, ids.end());
  }

  PieceIndex index_;
  std::vector<double> scores_;
  CharacterMap map_;
  std::optional<TokenId> mask_;
  double unknown_score_ = 0;
};

}  // namespace

std::shared_ptr<const SubwordEncoder> unigram_encoder(UnigramSettings settings) {
  return std::make_shared<UnigramEncoder>(std::move(settings));
}

std::shared_ptr<const SubwordEncoder> load_unigram_encoder(ArchiveReader& in) {
  return unigram_encoder(
      {.pieces = in.strings(), .scores = in.numbers<double>(), .rules = std::string(in.string())});
}

}  // namespace clotscan::nlp
