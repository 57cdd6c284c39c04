// clang-format off
#include "models/neural/kernels/targets.h"
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "models/neural/kernels/row_functions.cpp"
#include <hwy/foreach_target.h>
#include "models/neural/kernels/tiles-inl.h"
#include <hwy/contrib/algo/transform-inl.h>
#include <hwy/contrib/math/math-inl.h>
// clang-format on

#include "models/neural/kernels/row_functions.h"

#include <cmath>
#include <numbers>

HWY_BEFORE_NAMESPACE();
namespace clotscan::models::neural::HWY_NAMESPACE {

// The lanes past the end hold `filler`.
HWY_INLINE float sum_of(std::span<const float> row, float filler, const auto& term) {
  auto sum = hn::Zero(floats);
  hn::Foreach(floats, row.data(), row.size(), hn::Set(floats, filler),
              [&](auto /*tag*/, auto x) HWY_ATTR { sum = hn::Add(sum, term(x)); });
  return hn::ReduceSum(floats, sum);
}

void add_and_normalize(float* row, const float* addend, const LayerNorm& norm) {
  const std::size_t size = norm.gain.size();
  hn::Transform1(floats, row, size, addend,
                 [](auto /*tag*/, auto a, auto b) HWY_ATTR { return hn::Add(a, b); });
  const auto count = static_cast<float>(size);
  const float mean = sum_of({row, size}, 0, [](auto x) HWY_ATTR { return x; }) / count;
  const auto centred = [&](auto x) HWY_ATTR { return hn::Sub(x, hn::Set(floats, mean)); };
  const float squares =
      sum_of({row, size}, mean, [&](auto x) HWY_ATTR { return hn::Mul(centred(x), centred(x)); });
  const auto inverse = hn::Set(floats, 1 / std::sqrt((squares / count) + norm.epsilon));
  hn::Transform2(floats, row, size, norm.gain.data(), norm.bias.data(),
                 [&](auto /*tag*/, auto x, auto gain, auto bias)
                     HWY_ATTR { return hn::MulAdd(hn::Mul(centred(x), inverse), gain, bias); });
}

// Abramowitz and Stegun 7.1.28: erfc(z) = (1 + a1 z + ... + a6 z^6)^-16 for z >= 0, to 3e-7.
void gelu(std::span<float> row) {
  hn::Transform(floats, row.data(), row.size(), [](auto tag, auto x) HWY_ATTR {
    const auto z = hn::Mul(hn::Abs(x), hn::Set(tag, std::numbers::sqrt2_v<float> / 2));
    auto power = hn::Set(tag, 0.0000430638F);
    for (const float a :
         {0.0002765672F, 0.0001520143F, 0.0092705272F, 0.0422820123F, 0.0705230784F, 1.0F}) {
      power = hn::MulAdd(power, z, hn::Set(tag, a));
    }
    for (int i = 0; i < 4; ++i) power = hn::Mul(power, power);
    const auto tail = hn::Div(hn::Mul(hn::Abs(x), hn::Set(tag, 0.5F)), power);
    return hn::Sub(hn::ZeroIfNegative(x), tail);
  });
}

void softmax(std::span<float> row, float scale) {
  auto highs = hn::Set(floats, row.front());
  hn::Foreach(floats, row.data(), row.size(), highs,
              [&](auto /*tag*/, auto x) HWY_ATTR { highs = hn::Max(highs, x); });
  highs = hn::MaxOfLanes(floats, highs);
  hn::Transform(floats, row.data(), row.size(), [&](auto tag, auto x) HWY_ATTR {
    // The floor keeps out subnormal numbers, which are slow to multiply.
    return hn::Exp(tag,
                   hn::Max(hn::Mul(hn::Sub(x, highs), hn::Set(tag, scale)), hn::Set(tag, -50)));
  });
  const auto share = hn::Set(floats, 1 / sum_of(row, 0, [](auto x) HWY_ATTR { return x; }));
  hn::Transform(floats, row.data(), row.size(),
                [&](auto /*tag*/, auto x) HWY_ATTR { return hn::Mul(x, share); });
}

}  // namespace clotscan::models::neural::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace clotscan::models::neural {

HWY_EXPORT(add_and_normalize);
HWY_EXPORT(gelu);
HWY_EXPORT(softmax);

void add_and_normalize(float* row, const float* addend, const LayerNorm& norm) {
  HWY_DYNAMIC_DISPATCH(add_and_normalize)(row, addend, norm);
}

void gelu(std::span<float> row) { HWY_DYNAMIC_DISPATCH(gelu)(row); }

void softmax(std::span<float> row, float scale) { HWY_DYNAMIC_DISPATCH(softmax)(row, scale); }

}  // namespace clotscan::models::neural
#endif
