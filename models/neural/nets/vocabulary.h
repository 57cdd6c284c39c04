// The words or subwords that a small net reads. It holds nothing that could single a patient out.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "corpora/archive.h"
#include "corpora/report.h"
#include "embeddings/vocabulary.h"
#include "embeddings/words.h"
#include "nlp/subwords/sentencepiece.h"

namespace clotscan::embeddings {
class WordVectors;
}

namespace clotscan::models::neural {

using nlp::TokenId;

inline constexpr TokenId padding_token = 0;  // No text has it.
inline constexpr TokenId unknown_token = 1;

struct VocabularyOptions {
  embeddings::Preprocessing preprocessing;
  // A word is kept, or may lend its letters to subwords, only if this many patients' reports have
  // it, equal texts counting once.
  std::size_t min_patients = 3;
  bool subwords = false;
  std::size_t pieces = 2000;       // At most this many subwords, unless the alphabet needs more.
  std::optional<std::size_t> cut;  // Only so many tokens are read. The study read 256.
};

// Its words are those of embeddings/words.h, and the marks that end a clause. Commoner tokens have
// lower IDs. Immutable, and shared by threads.
class NetVocabulary {
 public:
  // Memory for one thread, and for one vocabulary.
  struct Scratch {
    embeddings::WordSplitter splitter;
    // The subwords of the words met so far: those of word `i` end at `ends[i]`.
    embeddings::Vocabulary met;
    std::vector<std::size_t> ends;
    std::vector<TokenId> pieces;
  };

  // Sees only reports[i] for each i of `part`, and needs no labels. Throws InputError, without a
  // place, if no word is common enough.
  static NetVocabulary fit(std::span<const Report> reports, std::span<const std::size_t> part,
                           const VocabularyOptions& options, std::size_t threads = 1);
  static NetVocabulary load(ArchiveReader& in);
  void save(ArchiveWriter& out) const;

  // Every ID is below it.
  [[nodiscard]] std::size_t size() const;

  // Appends at least one ID: a text with no word is one unknown token.
  void encode(const nlp::TokenizedText& text, Scratch& scratch, std::vector<TokenId>& ids) const;
  // The IDs of reports[i] for each i of `part`.
  [[nodiscard]] std::vector<std::vector<TokenId>> encode(std::span<const Report> reports,
                                                         std::span<const std::size_t> part,
                                                         std::size_t threads = 1) const;

  // Overwrites the rows of `embedding` (size() x vectors.columns()) whose words have a vector, and
  // counts them. The vocabulary must be of words, fitted with vectors.preprocessing().
  std::size_t copy_vectors(const embeddings::WordVectors& vectors,
                           std::span<float> embedding) const;

 private:
  NetVocabulary() = default;
  void encode_subwords(const nlp::TokenizedText& text, std::span<const embeddings::Word> words,
                       Scratch& scratch, std::vector<TokenId>& ids) const;

  embeddings::Preprocessing preprocessing_;
  std::optional<std::size_t> cut_;
  embeddings::Vocabulary words_;                        // With subwords, only the marks.
  std::shared_ptr<const nlp::SentencePiece> subwords_;  // Their IDs follow those of the words.
};

}  // namespace clotscan::models::neural
