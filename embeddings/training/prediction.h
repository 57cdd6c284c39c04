// One pass over a text in which each word is told from random ones: the inner loop of Word2Vec
// (Mikolov and others, 2013) and Doc2Vec (Le and Mikolov, 2014).
#pragma once

#include <cstdint>
#include <span>

#include "corpora/rng.h"
#include "embeddings/training/word_sampler.h"
#include "embeddings/vector_options.h"
#include "embeddings/weight_table.h"

namespace clotscan::embeddings {

// What predicts a word:
//                       no text vector                a text vector
//   averaged_context    its neighbours' mean (CBOW)   the mean of them and it (PV-DM)
//   otherwise           each neighbour (skip-gram)    it alone (PV-DBOW)
struct Prediction {
  bool averaged_context;
  std::size_t window;
  std::size_t negatives;
};

struct Pass {
  const Prediction& prediction;
  const WordSampler& sampler;
  std::span<const std::uint32_t> words;  // Already thinned.
  float* text_vector;                    // Null, or a whole stride of floats. It learns.
  float rate;
  Rng& rng;
};

// The learning rate, with this share of the work done.
constexpr float rate_at(double progress) {
  constexpr double first = 0.025;
  constexpr double last = 0.0001;
  return static_cast<float>(first + ((last - first) * progress));
}

// `inputs` has a row for each word as a neighbour, and `outputs` for each as the one predicted.
void learn_words(const Pass& pass, WeightTable& inputs, WeightTable& outputs);
void learn_text_alone(const Pass& pass, const WeightTable& inputs, const WeightTable& outputs);

}  // namespace clotscan::embeddings
