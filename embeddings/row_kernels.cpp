#include "embeddings/row_kernels.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "embeddings/row_kernels.cpp"
// clang-format off
#include <hwy/foreach_target.h>
#include <hwy/highway.h>
#include <hwy/contrib/dot/dot-inl.h>
// clang-format on

HWY_BEFORE_NAMESPACE();
namespace clotscan::embeddings::HWY_NAMESPACE {
namespace hn = hwy::HWY_NAMESPACE;
constexpr hn::CappedTag<float, WeightTable::line_floats> tag;

float dot(std::span<const float> a, std::span<const float> b) {
  return hn::Dot::Compute<0>(tag, a.data(), b.data(), a.size());
}

void mean_of_rows(const WeightTable& table, std::span<const std::uint32_t> rows, float* mean) {
  const auto share = hn::Set(tag, 1 / static_cast<float>(rows.size()));
  const std::size_t stride = table.stride();
  for (std::size_t i = 0; i < stride; i += hn::Lanes(tag)) {
    auto sum = hn::Zero(tag);
    for (const std::size_t row : rows) {
      sum = hn::Add(sum, hn::Load(tag, table.data() + (row * stride) + i));
    }
    hn::StoreU(hn::Mul(sum, share), tag, mean + i);
  }
}

void adagrad_step(AdaptiveRow a, AdaptiveRow b, std::size_t stride, float size) {
  for (std::size_t i = 0; i < stride; i += hn::Lanes(tag)) {
    const auto descend = [&](AdaptiveRow row, auto own, auto other) HWY_ATTR {
      const auto step = hn::Mul(other, hn::Set(tag, size));
      const auto squares = hn::Load(tag, row.squares + i);
      const auto damping = hn::ApproximateReciprocalSqrt(hn::Add(squares, hn::Set(tag, 1)));
      hn::Store(hn::NegMulAdd(step, damping, own), tag, row.weights + i);
      hn::Store(hn::MulAdd(step, step, squares), tag, row.squares + i);
    };
    const auto first = hn::Load(tag, a.weights + i);
    const auto second = hn::Load(tag, b.weights + i);
    descend(a, first, second);
    descend(b, second, first);
  }
}

void merge_row(WeightTable& agreed, std::span<WeightTable> copies, std::size_t row) {
  float* const base = agreed.row(row).data();
  float* const total = copies.front().row(row).data();
  auto squares_apart = hn::Zero(tag);
  auto squares_together = hn::Zero(tag);
  for (std::size_t i = 0; i < agreed.stride(); i += hn::Lanes(tag)) {
    auto sum = hn::Zero(tag);
    for (WeightTable& copy : copies) {
      const auto move = hn::Sub(hn::Load(tag, copy.row(row).data() + i), hn::Load(tag, base + i));
      squares_apart = hn::MulAdd(move, move, squares_apart);
      sum = hn::Add(sum, move);
    }
    squares_together = hn::MulAdd(sum, sum, squares_together);
    hn::Store(sum, tag, total + i);
  }
  const float apart = hn::ReduceSum(tag, squares_apart);
  const float together = hn::ReduceSum(tag, squares_together);
  const auto share = hn::Set(tag, together > apart ? apart / together : 1);
  for (std::size_t i = 0; i < agreed.stride(); i += hn::Lanes(tag)) {
    const auto merged = hn::MulAdd(hn::Load(tag, total + i), share, hn::Load(tag, base + i));
    hn::Store(merged, tag, base + i);
    for (WeightTable& copy : copies) hn::Store(merged, tag, copy.row(row).data() + i);
  }
}

}  // namespace clotscan::embeddings::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace clotscan::embeddings {

HWY_EXPORT(dot);
HWY_EXPORT(mean_of_rows);
HWY_EXPORT(adagrad_step);
HWY_EXPORT(merge_row);

float dot(std::span<const float> a, std::span<const float> b) {
  return HWY_DYNAMIC_DISPATCH(dot)(a, b);
}

void mean_of_rows(const WeightTable& table, std::span<const std::uint32_t> rows, float* mean) {
  HWY_DYNAMIC_DISPATCH(mean_of_rows)(table, rows, mean);
}

void adagrad_step(AdaptiveRow a, AdaptiveRow b, std::size_t stride, float size) {
  HWY_DYNAMIC_DISPATCH(adagrad_step)(a, b, stride, size);
}

void merge_row(WeightTable& agreed, std::span<WeightTable> copies, std::size_t row) {
  HWY_DYNAMIC_DISPATCH(merge_row)(agreed, copies, row);
}

}  // namespace clotscan::embeddings
#endif
