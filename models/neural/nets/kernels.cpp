#include "models/neural/nets/kernels.h"

#include <cstring>

// clang-format off
#include "models/neural/kernels/targets.h"
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "models/neural/nets/kernels.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>
// clang-format on

HWY_BEFORE_NAMESPACE();
namespace clotscan::models::neural::HWY_NAMESPACE {
namespace hn = hwy::HWY_NAMESPACE;
constexpr hn::CappedTag<float, block_floats> floats;
constexpr hn::RebindToSigned<decltype(floats)> integers;
constexpr hn::Repartition<std::int16_t, decltype(floats)> pairs;
constexpr hn::Rebind<std::int16_t, decltype(floats)> shorts;
using Floats = hn::Vec<decltype(floats)>;
using Integers = hn::Vec<decltype(integers)>;
using Pairs = hn::Vec<decltype(pairs)>;

void pool_windows(std::span<const float* const> rows, std::size_t offset, std::size_t width,
                  std::span<float> greatest) {
  constexpr hn::CappedTag<float, block_floats / 4> quarter;
  const std::size_t lanes = hn::Lanes(quarter);
  for (std::size_t start = 0; start + width <= rows.size(); ++start) {
    for (std::size_t i = 0; i < greatest.size(); i += 4 * lanes) {
      auto a = hn::Zero(quarter);
      auto b = a;
      auto c = a;
      auto d = a;
      for (std::size_t k = 0; k < width; ++k) {
        const float* const tap = rows[start + k] + offset + (k * greatest.size()) + i;
        a = hn::Add(a, hn::Load(quarter, tap));
        b = hn::Add(b, hn::Load(quarter, tap + lanes));
        c = hn::Add(c, hn::Load(quarter, tap + (2 * lanes)));
        d = hn::Add(d, hn::Load(quarter, tap + (3 * lanes)));
      }
      const auto raise = [&](auto sum, std::size_t vector) HWY_ATTR {
        float* const to = &greatest[i + (vector * lanes)];
        hn::Store(hn::Max(sum, hn::Load(quarter, to)), quarter, to);
      };
      raise(a, 0);
      raise(b, 1);
      raise(c, 2);
      raise(d, 3);
    }
  }
}

// Nine terms of Lambert's continued fraction, up to where they reach 1. It is right to 7e-6.
HWY_INLINE Floats tanh(Floats x) {
  constexpr float reach = 6.297F;
  x = hn::Clamp(x, hn::Set(floats, -reach), hn::Set(floats, reach));
  const Floats square = hn::Mul(x, x);
  const auto polynomial = [&](float highest, auto... lower) HWY_ATTR {
    Floats sum = hn::Set(floats, highest);
    ((sum = hn::MulAdd(sum, square, hn::Set(floats, lower))), ...);
    return sum;
  };
  return hn::Div(hn::Mul(x, polynomial(1, 990.F, 135135.F, 4729725.F, 34459425.F)),
                 polynomial(45, 13860.F, 945945.F, 16216200.F, 34459425.F));
}

// No sum can overflow, so the instruction that would saturate gives the same result.
HWY_INLINE Integers add_products(Integers sum, Pairs outputs, Pairs weights) {
#if HWY_TARGET == HWY_AVX3_DL
  return hn::SatWidenMulPairwiseAccumulate(integers, outputs, weights, sum);
#else
  return hn::Add(sum, hn::WidenMulPairwiseAdd(integers, outputs, weights));
#endif
}

// Sums four vectors of gates, from gate `first`, for one report or for two.
template <bool Two>
HWY_INLINE void sum_gates(const Recurrence& recurrence, std::size_t first,
                          const LstmState* states) {
  const std::size_t lanes = hn::Lanes(floats);
  const std::int16_t* weights = recurrence.weights + place_of_weights(first, recurrence.units);
  Integers a0 = hn::Zero(integers);
  Integers a1 = a0, a2 = a0, a3 = a0;           // NOLINT(readability-isolate-declaration)
  Integers b0 = a0, b1 = a0, b2 = a0, b3 = a0;  // NOLINT(readability-isolate-declaration)
  HWY_UNROLL(4)  // GCC copies every sum to another register once in each round.
  for (std::size_t unit = 0; unit < recurrence.units; unit += 2, weights += 2 * block_floats) {
    const auto outputs = [&](const LstmState& state) HWY_ATTR {
      std::int32_t both = 0;
      std::memcpy(&both, state.output + unit, sizeof both);
      return hn::BitCast(pairs, hn::Set(integers, both));
    };
    const auto of_a = outputs(states[0]);
    const auto of_b = outputs(states[Two ? 1 : 0]);
    const auto add = [&](Integers& a, Integers& b, std::size_t vector) HWY_ATTR {
      const auto weight =
          hn::Load(pairs, weights + place_of_weights(vector * lanes, recurrence.units));
      a = add_products(a, of_a, weight);
      if constexpr (Two) b = add_products(b, of_b, weight);
    };
    add(a0, b0, 0);
    add(a1, b1, 1);
    add(a2, b2, 2);
    add(a3, b3, 3);
  }
  const auto store = [&](Integers a, Integers b, std::size_t vector) HWY_ATTR {
    const std::size_t at = first + (vector * lanes);
    const Floats scale = hn::Load(floats, recurrence.scales + at);
    const auto write = [&](Integers sum, const LstmState& state) HWY_ATTR {
      hn::Store(hn::MulAdd(hn::ConvertTo(floats, sum), scale, hn::Load(floats, state.input + at)),
                floats, state.gates + at);
    };
    write(a, states[0]);
    if constexpr (Two) write(b, states[1]);
  };
  store(a0, b0, 0);
  store(a1, b1, 1);
  store(a2, b2, 2);
  store(a3, b3, 3);
}

// Short loops with no long chain in them let the processor work on several vectors at once.
HWY_INLINE void update_cells(std::size_t units, const LstmState state, bool keep_greatest) {
  const std::size_t lanes = hn::Lanes(floats);
  for (std::size_t i = 0; i < 4 * units; i += lanes) {
    hn::Store(tanh(hn::Load(floats, state.gates + i)), floats, state.gates + i);
  }
  const Floats half = hn::Set(floats, 0.5F);
  const auto sigmoid = [&](std::size_t gate, std::size_t i) HWY_ATTR {
    return hn::MulAdd(hn::Load(floats, state.gates + (gate * units) + i), half, half);
  };
  for (std::size_t i = 0; i < units; i += lanes) {
    const Floats learnt = hn::Mul(sigmoid(0, i), hn::Load(floats, state.gates + (2 * units) + i));
    hn::Store(hn::MulAdd(sigmoid(1, i), hn::Load(floats, state.cell + i), learnt), floats,
              state.cell + i);
  }
  for (std::size_t i = 0; i < units; i += lanes) {
    const Floats output = hn::Mul(sigmoid(3, i), tanh(hn::Load(floats, state.cell + i)));
    hn::Store(keep_greatest ? hn::Max(output, hn::Load(floats, state.pooled + i)) : output, floats,
              state.pooled + i);
    const Integers fixed = hn::NearestInt(hn::Mul(output, hn::Set(floats, fixed_one)));
    hn::Store(hn::DemoteTo(shorts, fixed), shorts, state.output + i);
  }
}

void step_lstm(const Recurrence& recurrence, std::span<const LstmState> states, bool keep_greatest,
               bool downwards) {
  const std::size_t gates = 4 * recurrence.units;
  const std::size_t tile = 4 * hn::Lanes(floats);
  for (std::size_t done = 0; done < gates; done += tile) {
    const std::size_t first = downwards ? gates - tile - done : done;
    std::size_t i = 0;
    for (; i + 1 < states.size(); i += 2) sum_gates<true>(recurrence, first, &states[i]);
    if (i < states.size()) sum_gates<false>(recurrence, first, &states[i]);
  }
  for (const LstmState& state : states) update_cells(recurrence.units, state, keep_greatest);
}

}  // namespace clotscan::models::neural::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace clotscan::models::neural {

HWY_EXPORT(pool_windows);
HWY_EXPORT(step_lstm);

void pool_windows(std::span<const float* const> rows, std::size_t offset, std::size_t width,
                  std::span<float> greatest) {
  HWY_DYNAMIC_DISPATCH(pool_windows)(rows, offset, width, greatest);
}

void step_lstm(const Recurrence& recurrence, std::span<const LstmState> states, bool keep_greatest,
               bool downwards) {
  HWY_DYNAMIC_DISPATCH(step_lstm)(recurrence, states, keep_greatest, downwards);
}

}  // namespace clotscan::models::neural
#endif
