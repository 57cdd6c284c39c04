// SIMD arithmetic on dense rows.
#pragma once

#include <cstdint>
#include <span>

#include "embeddings/weight_table.h"

namespace clotscan::embeddings {

// The two are of one length.
float dot(std::span<const float> a, std::span<const float> b);

// Writes table.stride() floats. There must be a row.
void mean_of_rows(const WeightTable& table, std::span<const std::uint32_t> rows, float* mean);

// A row of a WeightTable, and the row that sums the squares of its past gradients.
struct AdaptiveRow {
  float* weights;
  float* squares;
};

// One AdaGrad step on both rows. `size` is the rate times the loss's slope in their dot product.
void adagrad_step(AdaptiveRow a, AdaptiveRow b, std::size_t stride, float size);

// Moves row `row` of `agreed` by what the `copies` of it have learned apart, and sets them to it.
// Moves at right angles are different lessons and add up; equal moves are one lesson, taken once.
void merge_row(WeightTable& agreed, std::span<WeightTable> copies, std::size_t row);

}  // namespace clotscan::embeddings
