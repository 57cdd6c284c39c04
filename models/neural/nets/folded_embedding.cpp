#include "models/neural/nets/folded_embedding.h"

#include <algorithm>
#include <utility>

namespace clotscan::models::neural {

FoldedEmbedding::FoldedEmbedding(std::span<const float> embedding, Dense product,
                                 std::size_t most_bytes)
    : embedding_(embedding),
      product_(std::move(product)),
      stride_(Dense::padded(product_.outputs())),
      folded_(std::min(embedding.size() / product_.inputs(), most_bytes / sizeof(float) / stride_)),
      table_(folded_ * stride_) {
  product_.apply({embedding.data(), folded_, product_.inputs()}, {table_.data(), folded_, stride_});
}

std::span<const float* const> FoldedEmbedding::look_up(std::span<const nlp::TokenId> ids,
                                                       Scratch& scratch) const {
  const std::size_t inputs = product_.inputs();
  const auto rare = static_cast<std::size_t>(std::ranges::count_if(
      ids, [&](nlp::TokenId id) { return static_cast<std::size_t>(id) >= folded_; }));
  if (scratch.rare_rows.size() < rare * stride_) scratch.rare_rows.resize(rare * stride_);
  scratch.rare_inputs.resize(rare * inputs);
  scratch.rows.resize(ids.size());

  std::size_t next = 0;
  for (std::size_t i = 0; i < ids.size(); ++i) {
    const auto id = static_cast<std::size_t>(ids[i]);
    if (id < folded_) {
      scratch.rows[i] = &table_[id * stride_];
    } else {
      std::copy_n(&embedding_[id * inputs], inputs, &scratch.rare_inputs[next * inputs]);
      scratch.rows[i] = &scratch.rare_rows[next++ * stride_];
    }
  }
  if (rare > 0) {
    product_.apply({scratch.rare_inputs.data(), rare, inputs},
                   {scratch.rare_rows.data(), rare, stride_});
  }
  return scratch.rows;
}

}  // namespace clotscan::models::neural
