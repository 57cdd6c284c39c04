// Word2Vec and GloVe: a vector for each word, and for a text the mean of its known words.
#pragma once

#include "embeddings/vectorizer.h"
#include "embeddings/weight_table.h"

namespace clotscan::embeddings {

class WordVectors final : public Vectorizer {
 public:
  WordVectors(VectorKind kind, Preprocessing preprocessing, Vocabulary words, WeightTable table)
      : Vectorizer(kind, preprocessing, std::move(words)), table_(std::move(table)) {}

  // By the vocabulary's indices.
  [[nodiscard]] const WeightTable& table() const { return table_; }
  [[nodiscard]] std::size_t columns() const override { return table_.dimensions(); }
  Row transform_words(std::span<const Word> words, Scratch& scratch) const override;

 private:
  void save_weights(ArchiveWriter& out) const override { table_.save(out); }

  WeightTable table_;
};

}  // namespace clotscan::embeddings
