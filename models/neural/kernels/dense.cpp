// clang-format off
#include "models/neural/kernels/targets.h"
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "models/neural/kernels/dense.cpp"
#include <hwy/foreach_target.h>
#include "models/neural/kernels/tiles-inl.h"
// clang-format on

HWY_BEFORE_NAMESPACE();
namespace clotscan::models::neural::HWY_NAMESPACE {

template <std::size_t Height, std::size_t Width>
HWY_NOINLINE void multiply_tile(Rows<const float> in, std::size_t inputs, const float* weights,
                                const float* bias, Rows<float> out) {
  hn::Vec<decltype(floats)> sums[Height][Width];
  for (auto& row : sums) {
    for (std::size_t v = 0; v < Width; ++v) row[v] = hn::Load(floats, bias + (v * lanes));
  }
  for (std::size_t k = 0; k < inputs; ++k, weights += Dense::panel) {
#pragma GCC unroll 12
    for (std::size_t row = 0; row < Height; ++row) {
      const auto input = hn::Set(floats, in[row][k]);
      for (std::size_t v = 0; v < Width; ++v) {
        const auto own = hn::Load(floats, weights + (v * vector_stride(inputs, 1)));
        sums[row][v] = hn::MulAdd(input, own, sums[row][v]);
      }
    }
  }
#pragma GCC unroll 12
  for (std::size_t row = 0; row < Height; ++row) {
    for (std::size_t v = 0; v < Width; ++v) {
      hn::StoreU(sums[row][v], floats, out[row] + (v * lanes));
    }
  }
}

void multiply(const Dense& layer, const float* panels, const float* bias, Rows<const float> in,
              Rows<float> out) {
  const std::size_t inputs = layer.inputs();
  const auto tile = [&](auto height, auto width, std::size_t row, std::size_t output) HWY_ATTR {
    const std::size_t within = output % Dense::panel;
    multiply_tile<height, width>(in.part(row, height), inputs,
                                 panels + ((output - within) * inputs) + within, bias + output,
                                 {out[row] + output, height, out.stride});
  };
  for_each_tile<3>(in.count, std::size_t{3} * HWY_REGISTERS, layer.outputs(), tile);
}

}  // namespace clotscan::models::neural::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace clotscan::models::neural {

HWY_EXPORT(multiply);

Dense::Dense(std::span<const float> weights, std::span<const float> bias, std::size_t inputs) {
  assign_by_output({weights.data(), weights.size() / inputs, inputs}, inputs);
  std::ranges::copy(bias, bias_.begin());
}

void Dense::clear(std::size_t inputs, std::size_t outputs) {
  inputs_ = inputs;
  outputs_ = outputs;
  panels_.assign(padded(outputs) * inputs, 0);
  bias_.assign(padded(outputs), 0);
}

void Dense::assign_by_output(Rows<const float> weights, std::size_t inputs) {
  clear(inputs, weights.count);
  for (std::size_t first = 0; first < outputs_; first += panel) {
    const auto rows = weights.part(first, std::min(panel, outputs_ - first));
    float* to = &panels_[first * inputs];
    for (std::size_t k = 0; k < inputs; ++k, to += panel) {
      for (std::size_t row = 0; row < rows.count; ++row) to[row] = rows[row][k];
    }
  }
}

void Dense::assign_by_input(Rows<const float> weights, std::size_t outputs) {
  clear(weights.count, outputs);
  for (std::size_t k = 0; k < inputs_; ++k) {
    for (std::size_t first = 0; first < outputs; first += panel) {
      std::copy_n(weights[k] + first, std::min(panel, outputs - first),
                  &panels_[(first * inputs_) + (k * panel)]);
    }
  }
}

void Dense::apply(Rows<const float> in, Rows<float> out) const {
  HWY_DYNAMIC_DISPATCH(multiply)(*this, panels_.data(), bias_.data(), in, out);
}

}  // namespace clotscan::models::neural
#endif
