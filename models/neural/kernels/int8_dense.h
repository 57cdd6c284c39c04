// A dense layer that multiplies in 8 bits: over twice as fast as Dense, and off by about 2%.
#pragma once

#include <cstdint>

#include "models/neural/kernels/dense.h"

namespace clotscan::models::neural {

// Each output's weights and each row of input have a scale of their own. The sums are exact, so
// every processor gives the same ones.
class Int8Dense {
 public:
  // Inputs are read this many at a time.
  static constexpr std::size_t step = 8;

  // Output by output, the terms that turn a sum of bytes back into a float.
  struct Packed {
    std::size_t inputs = 0;
    std::size_t steps = 0;
    std::size_t outputs = 0;
    hwy::AlignedVector<std::int8_t> panels;  // For each panel, for each 4 inputs, for each output.
    hwy::AlignedVector<float> scales;
    hwy::AlignedVector<std::int32_t> sums;  // Of the rounded weights.
    hwy::AlignedVector<float> bias;
  };

  // The arguments and the contract of apply() are those of Dense.
  Int8Dense(std::span<const float> weights, std::span<const float> bias, std::size_t inputs);
  void apply(Rows<const float> in, Rows<float> out) const;

 private:
  Packed packed_;
};

}  // namespace clotscan::models::neural
