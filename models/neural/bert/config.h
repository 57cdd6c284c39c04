// The shape of a model of the BERT family, XLM-RoBERTa included.
#pragma once

#include <cstddef>

namespace clotscan::models::neural {

// Its weights have the names of transformers' BertModel, with no prefix:
// "embeddings.word_embeddings.weight", "encoder.layer.0.attention.self.query.bias". A classifier
// adds "pooler.dense" (then tanh) over the first token, and "classifier". The activation is the
// exact GELU.
struct BertConfig {
  std::size_t vocabulary = 0;
  std::size_t hidden = 0;
  std::size_t layers = 0;
  std::size_t heads = 0;
  std::size_t intermediate = 0;
  std::size_t positions = 0;       // Rows of the position table.
  std::size_t first_position = 0;  // RoBERTa counts from 2.
  std::size_t token_types = 0;     // Every token has type 0.
  float norm_epsilon = 1e-12F;

  // With the opening and closing marks.
  [[nodiscard]] std::size_t max_tokens() const { return positions - first_position; }
  bool operator==(const BertConfig&) const = default;
};

}  // namespace clotscan::models::neural
