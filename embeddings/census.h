// Chooses a vocabulary that cannot single a patient out, and counts its terms.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "embeddings/corpus.h"
#include "embeddings/vocabulary.h"

namespace clotscan::embeddings {

struct Census {
  Vocabulary vocabulary;
  // By the vocabulary's indices.
  std::vector<std::uint64_t> occurrences;
  std::vector<std::uint32_t> texts;
};

// Keeps the runs of up to `ngrams` words that `min_patients` patients' texts have, equal texts
// counting once. Shorter terms come first, then commoner ones: the order tells nothing of any text.
Census take_census(const Corpus& corpus, std::span<const std::size_t> texts, std::size_t ngrams,
                   std::size_t min_patients);

}  // namespace clotscan::embeddings
