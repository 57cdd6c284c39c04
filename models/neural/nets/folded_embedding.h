// An embedding and the product that follows it, as one table with a row for each token.
#pragma once

#include <hwy/aligned_allocator.h>

#include <cstddef>
#include <span>
#include <vector>

#include "models/neural/kernels/dense.h"
#include "nlp/subwords/encoder.h"

namespace clotscan::models::neural {

// The table may be fifty times the embedding, so it holds only the first, commonest tokens. The
// rows of the others are computed when they are met, to the same bits.
class FoldedEmbedding {
 public:
  static constexpr std::size_t usual_bytes = std::size_t{64} << 20;

  struct Scratch {
    std::vector<const float*> rows;
    std::vector<float> rare_inputs;
    hwy::AlignedVector<float> rare_rows;
  };

  // `embedding` must outlive this.
  FoldedEmbedding(std::span<const float> embedding, Dense product,
                  std::size_t most_bytes = usual_bytes);

  // A row for each ID, aligned for SIMD, and valid until the next use of `scratch`.
  std::span<const float* const> look_up(std::span<const nlp::TokenId> ids, Scratch& scratch) const;

 private:
  std::span<const float> embedding_;
  Dense product_;
  std::size_t stride_;
  std::size_t folded_;
  hwy::AlignedVector<float> table_;
};

}  // namespace clotscan::models::neural
