// The options that say how texts become vectors.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "embeddings/vector_options.h"
#include "embeddings/words.h"
#include "tools/cli/command.h"

namespace clotscan::cli {

struct VectorSettings {
  std::string kind = "tfidf";
  std::string file;  // Vectors that are fitted already.
  bool keep_case = false;
  bool stem = false;
  bool lemmatise = false;
  bool averaged_context = false;
  bool sublinear_tf = false;
  std::uint64_t min_patients = embeddings::VectorOptions().min_patients;
  std::uint64_t ngrams = embeddings::VectorOptions().ngrams;
  std::uint64_t dimensions = embeddings::VectorOptions().dimensions;
  std::uint64_t window = embeddings::VectorOptions().window;
  std::uint64_t epochs = 0;  // By the size of the corpus.
  std::uint64_t negatives = embeddings::VectorOptions().negatives;
  double subsample = embeddings::VectorOptions().subsample;

  // A command's own options, followed by those that fill these settings.
  std::vector<Option> options_after(std::vector<Option> own);

  [[nodiscard]] embeddings::Preprocessing preprocessing() const;
  [[nodiscard]] embeddings::VectorOptions fitting() const;

  bool operator==(const VectorSettings&) const = default;
};

}  // namespace clotscan::cli
