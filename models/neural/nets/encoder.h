// The part of a small net that pools a report's tokens into features.
#pragma once

#include <memory>
#include <span>
#include <vector>

#include "models/neural/nets/folded_embedding.h"
#include "models/neural/nets/shape.h"
#include "models/neural/weights.h"

namespace clotscan::models::neural {

using Tokens = std::span<const nlp::TokenId>;

// Immutable, and shared by threads. Its memory does not grow with a report's length.
class NetEncoder {
 public:
  struct Scratch {
    FoldedEmbedding::Scratch folded;
    std::vector<nlp::TokenId> ids;
    hwy::AlignedVector<float> floats;
    hwy::AlignedVector<std::int16_t> shorts;
  };

  virtual ~NetEncoder() = default;
  // Writes a row for each report. None of them is empty.
  virtual void pool(std::span<const Tokens> reports, Rows<float> features,
                    Scratch& scratch) const = 0;
};

struct Embedding {
  std::span<const float> rows;  // They must outlive the encoder.
  std::size_t dimensions;
};

// These throw InputError, without a place, if the weights do not have the shape.
std::unique_ptr<const NetEncoder> net_encoder(const CnnShape& shape, Embedding embedding,
                                              const Weights& weights);
std::unique_ptr<const NetEncoder> net_encoder(const LstmShape& shape, Embedding embedding,
                                              const Weights& weights);

}  // namespace clotscan::models::neural
