// What a transformer does to a row between its products. Each works in place.
#pragma once

#include <span>

namespace clotscan::models::neural {

struct LayerNorm {
  std::span<const float> gain;
  std::span<const float> bias;
  float epsilon = 0;
};

// row = norm(row + addend), over as many values as the norm has gains.
void add_and_normalize(float* row, const float* addend, const LayerNorm& norm);

// x times the normal distribution function at x, to within 1e-6 of x.
void gelu(std::span<float> row);

// row = softmax(scale * row).
void softmax(std::span<float> row, float scale);

}  // namespace clotscan::models::neural
