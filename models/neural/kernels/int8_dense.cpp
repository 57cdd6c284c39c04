// clang-format off
#include "models/neural/kernels/targets.h"
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "models/neural/kernels/int8_dense.cpp"
#include <hwy/foreach_target.h>
#include "models/neural/kernels/tiles-inl.h"
// clang-format on

#include "models/neural/kernels/int8_dense.h"

#include <array>
#include <cmath>
#include <cstring>
#include <vector>

HWY_BEFORE_NAMESPACE();
namespace clotscan::models::neural::HWY_NAMESPACE {

constexpr hn::RebindToSigned<decltype(floats)> ints;
constexpr hn::Repartition<std::int8_t, decltype(floats)> signed_bytes;
constexpr hn::Repartition<std::uint8_t, decltype(floats)> bytes;
using Ints = hn::Vec<decltype(ints)>;

// An input is scale * (byte - zero).
struct RowScale {
  float scale;
  std::int32_t zero;
};

// `to` needs room for Dense::padded(size).
RowScale round_row(const float* row, std::size_t size, std::uint8_t* to) {
  const auto load = [&](std::size_t k) HWY_ATTR {
    return k + lanes <= size ? hn::LoadU(floats, row + k) : hn::LoadN(floats, row + k, size - k);
  };
  auto lows = hn::Zero(floats);
  auto highs = hn::Zero(floats);
  for (std::size_t k = 0; k < size; k += lanes) {
    lows = hn::Min(lows, load(k));
    highs = hn::Max(highs, load(k));
  }
  const float low = hn::ReduceMin(floats, lows);
  const float scale = std::max(hn::ReduceMax(floats, highs) - low, 1e-20F) / 255;
  const auto inverse = hn::Set(floats, 1 / scale);
  const auto zero = hn::NearestInt(hn::Mul(hn::Set(floats, -low), inverse));
  constexpr hn::Rebind<std::uint8_t, decltype(floats)> narrow;
  for (std::size_t k = 0; k < size; k += lanes) {
    const auto rounded = hn::Add(hn::NearestInt(hn::Mul(load(k), inverse)), zero);
    hn::StoreU(hn::DemoteTo(narrow, rounded), narrow, to + k);
  }
  return {scale, hn::GetLane(zero)};
}

HWY_INLINE auto spread_four(const std::uint8_t* inputs) {
  std::int32_t four = 0;
  std::memcpy(&four, inputs, sizeof four);
  return hn::BitCast(bytes, hn::Set(ints, four));
}

// Adds the products of eight inputs to each lane.
HWY_INLINE Ints add_step(Ints sum, auto first, auto first_weights, auto second,
                         auto second_weights) {
#if HWY_TARGET == HWY_AVX2 || HWY_TARGET == HWY_AVX3
  // With no instruction for four bytes, four products are summed in 16 bits before they are
  // widened. That saves a quarter of the multiplications, and weight_scale() keeps it exact.
  constexpr hn::Repartition<std::int16_t, decltype(floats)> shorts;
  const auto fours = hn::Add(hn::SatWidenMulPairwiseAdd(shorts, first, first_weights),
                             hn::SatWidenMulPairwiseAdd(shorts, second, second_weights));
  return hn::Add(sum, hn::WidenMulPairwiseAdd(ints, fours, hn::Set(shorts, 1)));
#else
  sum = hn::SumOfMulQuadAccumulate(ints, first, first_weights, sum);
  return hn::SumOfMulQuadAccumulate(ints, second, second_weights, sum);
#endif
}

// `in` has the tile's rows, and `out` too.
template <std::size_t Height, std::size_t Width>
HWY_NOINLINE void multiply_tile(const Int8Dense::Packed& layer, std::size_t output,
                                Rows<const std::uint8_t> in, const RowScale* scales,
                                Rows<float> out) {
  constexpr std::size_t half = 4 * Dense::panel;
  const std::size_t within = output % Dense::panel;
  const std::size_t end = layer.steps * Int8Dense::step;
  const std::int8_t* weights = &layer.panels[((output - within) * end) + (4 * within)];
  Ints sums[Height][Width];
  for (auto& row : sums) {
    for (Ints& sum : row) sum = hn::Zero(ints);
  }
  for (std::size_t k = 0; k < end; k += Int8Dense::step, weights += 2 * half) {
#pragma GCC unroll 8
    for (std::size_t row = 0; row < Height; ++row) {
      const auto first = spread_four(in[row] + k);
      const auto second = spread_four(in[row] + k + 4);
      for (std::size_t v = 0; v < Width; ++v) {
        const std::int8_t* own = weights + (v * vector_stride(end, 4));
        sums[row][v] = add_step(sums[row][v], first, hn::Load(signed_bytes, own), second,
                                hn::Load(signed_bytes, own + half));
      }
    }
  }
#pragma GCC unroll 8
  for (std::size_t row = 0; row < Height; ++row) {
    for (std::size_t v = 0; v < Width; ++v) {
      const std::size_t at = output + (v * lanes);
      const auto sum = hn::NegMulAdd(hn::Set(ints, scales[row].zero),
                                     hn::Load(ints, &layer.sums[at]), sums[row][v]);
      const auto scale =
          hn::Mul(hn::Set(floats, scales[row].scale), hn::Load(floats, &layer.scales[at]));
      hn::StoreU(hn::MulAdd(hn::ConvertTo(floats, sum), scale, hn::Load(floats, &layer.bias[at])),
                 floats, out[row] + at);
    }
  }
}

void multiply_bytes(const Int8Dense::Packed& layer, Rows<const float> in, Rows<float> out) {
  // The extra line keeps the rows of a tile in different sets of the cache.
  const std::size_t stride = Dense::padded(layer.inputs) + 64;
  std::vector<std::uint8_t> memory(in.count * stride);
  const Rows<std::uint8_t> rounded{memory.data(), in.count, stride};
  std::vector<RowScale> scales(in.count);
  for (std::size_t row = 0; row < in.count; ++row) {
    scales[row] = round_row(in[row], layer.inputs, rounded[row]);
  }
  const auto tile = [&](auto height, auto width, std::size_t row, std::size_t output) HWY_ATTR {
    multiply_tile<height, width>(layer, output, rounded.part(row, height), &scales[row],
                                 out.part(row, height));
  };
  for_each_tile<2>(in.count, 128, layer.outputs, tile);
}

// The finest scale at which the four weights that add_step() sums, times inputs up to 255, fit in
// 16 bits: the positive ones, and the negative ones, may come to 128. Rounding adds up to 2.
float weight_scale(std::span<const float> weights) {
  float largest = 1e-20F;
  for (std::size_t k = 0; k < weights.size(); k += Int8Dense::step) {
    for (const std::size_t first : {k, k + 2}) {
      const std::array four{weights[first], weights[first + 1], weights[first + 4],
                            weights[first + 5]};
      const float sum = four[0] + four[1] + four[2] + four[3];
      const float size =
          std::abs(four[0]) + std::abs(four[1]) + std::abs(four[2]) + std::abs(four[3]);
      largest = std::max(largest, (size + std::abs(sum)) / 2);
    }
  }
  return largest / 126;
}

// `weights` is padded with zeros to Dense::padded(layer.inputs).
void pack_output(Int8Dense::Packed& layer, std::size_t output, std::span<const float> weights) {
  const float scale = weight_scale(weights);
  constexpr hn::Rebind<std::int8_t, decltype(floats)> narrow;
  std::vector<std::int8_t> rounded(weights.size());
  auto sum = hn::Zero(ints);
  for (std::size_t k = 0; k < weights.size(); k += lanes) {
    const auto some =
        hn::NearestInt(hn::Div(hn::LoadU(floats, &weights[k]), hn::Set(floats, scale)));
    hn::StoreU(hn::DemoteTo(narrow, some), narrow, &rounded[k]);
    sum = hn::Add(sum, some);
  }
  layer.scales[output] = scale;
  layer.sums[output] = hn::ReduceSum(ints, sum);
  const std::size_t within = output % Dense::panel;
  const std::size_t end = layer.steps * Int8Dense::step;
  std::int8_t* to = &layer.panels[((output - within) * end) + (4 * within)];
  for (std::size_t k = 0; k < end; k += 4) std::memcpy(to + (k * Dense::panel), &rounded[k], 4);
}

}  // namespace clotscan::models::neural::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace clotscan::models::neural {

HWY_EXPORT(multiply_bytes);
HWY_EXPORT(pack_output);

Int8Dense::Int8Dense(std::span<const float> weights, std::span<const float> bias,
                     std::size_t inputs)
    : packed_{.inputs = inputs,
              .steps = (inputs + step - 1) / step,
              .outputs = weights.size() / inputs} {
  const std::size_t width = Dense::padded(packed_.outputs);
  packed_.panels.resize(width * packed_.steps * step);
  packed_.scales.resize(width);
  packed_.sums.resize(width);
  packed_.bias.resize(width);
  std::ranges::copy(bias, packed_.bias.begin());
  std::vector<float> row(Dense::padded(inputs));
  for (std::size_t output = 0; output < packed_.outputs; ++output) {
    std::ranges::copy(weights.subspan(output * inputs, inputs), row.begin());
    HWY_DYNAMIC_DISPATCH(pack_output)(packed_, output, row);
  }
}

void Int8Dense::apply(Rows<const float> in, Rows<float> out) const {
  HWY_DYNAMIC_DISPATCH(multiply_bytes)(packed_, in, out);
}

}  // namespace clotscan::models::neural
#endif
