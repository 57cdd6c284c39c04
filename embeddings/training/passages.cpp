#include "embeddings/training/passages.h"

#include <algorithm>

namespace clotscan::embeddings {

Passages::Passages(const Corpus& corpus, std::span<const std::size_t> texts,
                   const Vocabulary& vocabulary) {
  constexpr std::size_t longest = 4000;
  std::size_t most = 0;
  for (const std::size_t text : texts) most += corpus.words(text).size();
  words_.reserve(most);
  for (const std::size_t text : texts) {
    vocabulary.find_all(corpus.words(text), words_);
    while (starts_.back() < words_.size()) {
      starts_.push_back(std::min(starts_.back() + longest, words_.size()));
    }
  }
}

}  // namespace clotscan::embeddings
