// The two random draws of Word2Vec and Doc2Vec: which words to skip, and which to contrast.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "corpora/rng.h"

namespace clotscan::embeddings {

class WordSampler {
 public:
  // `occurrences` has a count above zero for each word.
  WordSampler(std::span<const std::uint64_t> occurrences, double subsample);

  // Replaces `kept` with the words that survive: one that is f of the corpus, where t is
  // `subsample`, does so with probability sqrt(t / f) + t / f.
  void thin(std::span<const std::uint32_t> words, Rng& rng, std::vector<std::uint32_t>& kept) const;

  // A word, with a probability in proportion to its count to the power 0.75.
  std::uint32_t noise(Rng& rng) const {
    const std::uint64_t bits = rng();
    const auto word = static_cast<std::uint32_t>(((bits >> 32) * aliases_.size()) >> 32);
    const Alias alias = aliases_[word];
    const std::uint32_t swap = -std::uint32_t{static_cast<std::uint32_t>(bits) > alias.own_share};
    return word ^ ((word ^ alias.other) & swap);  // A branch here could not be predicted.
  }

 private:
  // Walker's method: a word drawn uniformly stands for itself, or for one other.
  struct Alias {
    std::uint32_t own_share;
    std::uint32_t other;
  };

  std::vector<Alias> aliases_;
  std::vector<std::uint32_t> survival_;  // Probabilities here are out of 2^32 - 1.
};

}  // namespace clotscan::embeddings
