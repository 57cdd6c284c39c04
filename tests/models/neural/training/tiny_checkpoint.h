// A BERT small enough to fine-tune in a test, with random weights.
#pragma once

#include <memory>
#include <string>
#include <utility>
#include <vector>

#include "models/neural/checkpoint/checkpoint.h"
#include "models/neural/training/blueprint.h"
#include "nlp/subwords/wordpiece.h"

namespace clotscan::models::neural {

// It reads 24 tokens at a time, and has no pooler.
inline std::shared_ptr<const Checkpoint> tiny_checkpoint(std::vector<std::string> words) {
  constexpr std::size_t hidden = 16;
  words.insert(words.begin(), {"[UNK]", "[CLS]", "[SEP]"});
  Checkpoint tiny{.config = {words.size(), hidden, /*layers=*/2, /*heads=*/2, /*intermediate=*/24,
                             /*positions=*/26, /*first_position=*/2, /*token_types=*/1}};
  Rng rng(1);
  Weights& weights = tiny.weights;
  weights["embeddings.word_embeddings.weight"] = random_tensor({words.size(), hidden}, 1, rng);
  weights["embeddings.position_embeddings.weight"] = random_tensor({26, hidden}, 0.1, rng);
  weights["embeddings.token_type_embeddings.weight"] = random_tensor({1, hidden}, 0.1, rng);
  std::vector<std::string> normalised{"embeddings"};
  for (const std::string layer : {"encoder.layer.0", "encoder.layer.1"}) {
    for (const char* part : {"self.query", "self.key", "self.value", "output.dense"}) {
      add_layer(weights, layer + ".attention." + part, {hidden, hidden}, rng);
    }
    add_layer(weights, layer + ".intermediate.dense", {24, hidden}, rng);
    add_layer(weights, layer + ".output.dense", {hidden, 24}, rng);
    normalised.insert(normalised.end(), {layer + ".attention.output", layer + ".output"});
  }
  for (const std::string& owner : normalised) {
    weights[owner + ".LayerNorm.weight"] = {{hidden}, std::vector(hidden, 1.1F)};
    weights[owner + ".LayerNorm.bias"] = random_tensor({hidden}, 0.1, rng);
  }
  tiny.encoder = nlp::wordpiece_encoder({.pieces = std::move(words)});
  return std::make_shared<Checkpoint>(std::move(tiny));
}

}  // namespace clotscan::models::neural
