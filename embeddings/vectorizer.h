// Turns a text into a row of numbers. One interface for TF, TF-IDF, Word2Vec, Doc2Vec and GloVe.
#pragma once

#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "corpora/matrix.h"
#include "embeddings/corpus.h"
#include "embeddings/vector_options.h"
#include "embeddings/vocabulary.h"

namespace clotscan {
class ArchiveReader;
class ArchiveWriter;
}  // namespace clotscan

namespace clotscan::embeddings {

// Immutable, and shared by threads. A text's row is the same alone, in a batch and on any number
// of threads. A text with no known word gives zeros.
class Vectorizer {
 public:
  // Memory for one thread. A row lies in it until its next use.
  struct alignas(64) Scratch {
    nlp::TokenizedText text;
    WordSplitter splitter;
    std::vector<float> values;
    std::vector<std::uint32_t> columns;
    std::vector<std::uint32_t> sampled;
    std::vector<std::uint32_t> counts;   // All zero between calls.
    std::vector<std::uint64_t> present;  // Likewise.
  };

  virtual ~Vectorizer() = default;

  [[nodiscard]] VectorKind kind() const { return kind_; }
  [[nodiscard]] Preprocessing preprocessing() const { return preprocessing_; }
  // For TF and TF-IDF, a term's index is its column.
  [[nodiscard]] const Vocabulary& vocabulary() const { return vocabulary_; }
  [[nodiscard]] bool is_sparse() const { return embeddings::is_sparse(kind_); }
  [[nodiscard]] virtual std::size_t columns() const = 0;
  [[nodiscard]] Matrix empty_matrix() const;

  Row transform(std::string_view text, Scratch& scratch) const;
  Row transform(const nlp::TokenizedText& text, Scratch& scratch) const;
  // The words must have been split with preprocessing().
  virtual Row transform_words(std::span<const Word> words, Scratch& scratch) const = 0;

  [[nodiscard]] Matrix transform(std::span<const std::string_view> texts,
                                 std::size_t threads) const;
  // The corpus must have been split with preprocessing().
  [[nodiscard]] Matrix transform(const Corpus& corpus, std::span<const std::size_t> texts,
                                 std::size_t threads) const;

  void save(ArchiveWriter& out) const;

 protected:
  Vectorizer(VectorKind kind, Preprocessing preprocessing, Vocabulary vocabulary)
      : kind_(kind), preprocessing_(preprocessing), vocabulary_(std::move(vocabulary)) {}

 private:
  virtual void save_weights(ArchiveWriter& out) const = 0;

  VectorKind kind_;
  Preprocessing preprocessing_;
  Vocabulary vocabulary_;
};

// Fits on these texts of the corpus and sees no others. Needs no labels.
std::unique_ptr<const Vectorizer> fit_vectorizer(const Corpus& corpus,
                                                 std::span<const std::size_t> texts,
                                                 const VectorOptions& options);

// Reads what Vectorizer::save wrote.
std::unique_ptr<const Vectorizer> load_vectorizer(ArchiveReader& in);

}  // namespace clotscan::embeddings
