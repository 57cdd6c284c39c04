// A dense layer in 32-bit floats, with its weights laid out once for the products.
#pragma once

#include <hwy/aligned_allocator.h>

#include <cstddef>
#include <span>

namespace clotscan::models::neural {

// Rows of floats that start `stride` apart.
template <typename Float>
struct Rows {
  Float* data;
  std::size_t count;
  std::size_t stride;

  [[nodiscard]] Float* operator[](std::size_t row) const { return data + (row * stride); }
  [[nodiscard]] Rows part(std::size_t first, std::size_t size) const {
    return {(*this)[first], size, stride};
  }
  operator Rows<const Float>() const { return {data, count, stride}; }
};

class Dense {
 public:
  // Outputs are computed in panels of this many.
  static constexpr std::size_t panel = 16;
  static constexpr std::size_t padded(std::size_t size) {
    return (size + panel - 1) / panel * panel;
  }

  Dense() = default;
  // `weights` has a row for each output, as in PyTorch. `bias` may be empty.
  Dense(std::span<const float> weights, std::span<const float> bias, std::size_t inputs);

  // Both replace the layer with one that has no bias, and reuse its memory.
  void assign_by_output(Rows<const float> weights, std::size_t inputs);
  void assign_by_input(Rows<const float> weights, std::size_t outputs);

  [[nodiscard]] std::size_t inputs() const { return inputs_; }
  [[nodiscard]] std::size_t outputs() const { return outputs_; }

  // Each row of `out` needs room for padded(outputs()). A row's result does not depend on the rows
  // beside it. Rows of `in` may overlap, which makes this a convolution.
  void apply(Rows<const float> in, Rows<float> out) const;

 private:
  void clear(std::size_t inputs, std::size_t outputs);

  std::size_t inputs_ = 0;
  std::size_t outputs_ = 0;
  hwy::AlignedVector<float> panels_;  // For each panel, for each input, its weights.
  hwy::AlignedVector<float> bias_;
};

}  // namespace clotscan::models::neural
