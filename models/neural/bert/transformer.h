// The layers of a model of the BERT family, run without LibTorch.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "models/neural/bert/config.h"
#include "models/neural/bert/windows.h"
#include "models/neural/kernels/dense.h"
#include "models/neural/kernels/row_functions.h"
#include "models/neural/weights.h"

namespace clotscan::models::neural {

enum class Precision : std::uint8_t { fp32, int8 };

// Immutable, so threads share one.
class Transformer {
 public:
  // `weights` must outlive it. Throws InputError, without a place, if they do not fit `config`.
  Transformer(const BertConfig& config, const Weights& weights, Precision precision);
  Transformer(const Transformer&) = delete;
  Transformer& operator=(const Transformer&) = delete;
  ~Transformer();

  // The last state of each window's first token, one after another. The windows lie end to end,
  // with no padding, and a window's result depends neither on the others nor on `threads`.
  [[nodiscard]] std::vector<float> first_states(std::span<const Window> windows,
                                                std::size_t threads) const;

 private:
  struct Layer;
  class Pass;

  BertConfig config_;
  std::span<const float> words_;
  std::vector<float> positions_;  // From the first position on, with the token type added.
  LayerNorm norm_;
  std::vector<Layer> layers_;
};

}  // namespace clotscan::models::neural
