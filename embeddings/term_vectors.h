// TF and TF-IDF: a sparse row with a column for each word or n-gram.
#pragma once

#include <vector>

#include "embeddings/census.h"
#include "embeddings/vectorizer.h"

namespace clotscan::embeddings {

// TF is the plain count. TF-IDF is scikit-learn's default: count * (1 + ln((1 + n) / (1 + df))),
// with each row scaled to length 1.
class TermVectors final : public Vectorizer {
 public:
  TermVectors(Preprocessing preprocessing, Census census, std::size_t texts,
              const VectorOptions& options);
  TermVectors(VectorKind kind, Preprocessing preprocessing, Vocabulary terms, ArchiveReader& in);

  [[nodiscard]] std::size_t columns() const override { return vocabulary().size(); }
  Row transform_words(std::span<const Word> words, Scratch& scratch) const override;

 private:
  void save_weights(ArchiveWriter& out) const override;
  void weigh(std::span<float> counts, std::span<const std::uint32_t> columns) const;

  std::size_t ngrams_;
  bool sublinear_;
  std::vector<float> idf_;  // Empty for TF.
};

}  // namespace clotscan::embeddings
