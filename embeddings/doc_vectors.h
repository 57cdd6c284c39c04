// Doc2Vec: a text's vector is the one that best predicts its words.
#pragma once

#include "embeddings/census.h"
#include "embeddings/training/prediction.h"
#include "embeddings/training/word2vec.h"
#include "embeddings/vectorizer.h"

namespace clotscan::embeddings {

// The vectors of the training texts are not kept. Every text, seen or not, gets its vector by
// inference, with random draws that its own words seed.
class DocVectors final : public Vectorizer {
 public:
  DocVectors(Preprocessing preprocessing, Census census, Network network,
             const VectorOptions& options);
  DocVectors(Preprocessing preprocessing, Vocabulary words, ArchiveReader& in);

  [[nodiscard]] std::size_t columns() const override { return network_.outputs.dimensions(); }
  Row transform_words(std::span<const Word> words, Scratch& scratch) const override;

 private:
  void save_weights(ArchiveWriter& out) const override;

  // In the order of the file.
  Prediction prediction_;
  std::size_t epochs_;
  double subsample_;
  std::vector<std::uint64_t> occurrences_;
  Network network_;
  WordSampler sampler_;
};

}  // namespace clotscan::embeddings
