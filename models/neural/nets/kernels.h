// The SIMD loops of the small nets. Every row is aligned, and a whole number of blocks long.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

namespace clotscan::models::neural {

inline constexpr std::size_t block_floats = 32;
constexpr std::size_t in_whole_blocks(std::size_t size) {
  return (size + block_floats - 1) / block_floats * block_floats;
}

// Raises `greatest` to the sum of each run of `width` rows. The k-th row of a run gives the floats
// from `offset + k * greatest.size()`.
void pool_windows(std::span<const float* const> rows, std::size_t offset, std::size_t width,
                  std::span<float> greatest);

// An LSTM's output lies within 1 of zero, so it is multiplied in fixed point, with this for 1.
inline constexpr std::int32_t fixed_one = 1 << 12;

// The gates come in PyTorch's order. Those of a sigmoid are halved, as it is computed through tanh.
struct Recurrence {
  std::size_t units;
  // For each block of gates, for each pair of units, for each gate, its two weights.
  const std::int16_t* weights;
  const float* scales;  // From a gate's sum of products to its value.
};

// Where a gate's weights for the first two units lie in Recurrence::weights.
constexpr std::size_t place_of_weights(std::size_t gate, std::size_t units) {
  const std::size_t inside = gate % block_floats;
  return ((gate - inside) * units) + (2 * inside);
}

// One report on its way through an LSTM.
struct LstmState {
  const float* input;  // The next token's share of the gates.
  float* gates;
  float* cell;
  float* pooled;
  std::int16_t* output;
};

// Reads one token of each report. `downwards` changes only the order of the work: turning round at
// each step finds the last weights still in the cache.
void step_lstm(const Recurrence& recurrence, std::span<const LstmState> states, bool keep_greatest,
               bool downwards);

}  // namespace clotscan::models::neural
