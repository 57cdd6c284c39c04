#include "models/learners/neighbours/search.h"

#include <algorithm>
#include <cmath>
#include <limits>

#include "models/learners/rows.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "models/learners/neighbours/search.cpp"
// clang-format off
#include <hwy/foreach_target.h>
#include <hwy/highway.h>
// clang-format on

HWY_BEFORE_NAMESPACE();
namespace clotscan::learners::HWY_NAMESPACE {
namespace hn = hwy::HWY_NAMESPACE;
constexpr std::size_t block = NeighbourSearch::block;
constexpr hn::CappedTag<float, block / 2> tag;
using Floats = hn::Vec<decltype(tag)>;

// Each lane sums one row's terms in the columns' order, so the vectors' width changes nothing.
template <bool manhattan, bool complete>
void measure_blocks(const float* values, std::span<const float> row, std::span<float> distances) {
  const std::size_t lanes = hn::Lanes(tag);
  const auto add = [&](const float* from, float own, Floats& sum, Floats& count) HWY_ATTR {
    auto gap = hn::Sub(hn::LoadU(tag, from), hn::Set(tag, own));
    if constexpr (!complete) {
      const auto unknown = hn::IsNaN(gap);
      gap = hn::IfThenZeroElse(unknown, gap);
      count = hn::Add(count, hn::IfThenZeroElse(unknown, hn::Set(tag, 1)));
    }
    sum = manhattan ? hn::Add(sum, hn::Abs(gap)) : hn::MulAdd(gap, gap, sum);
  };
  const auto store = [&](Floats sum, Floats count, std::size_t at) HWY_ATTR {
    sum = hn::Min(sum, hn::Set(tag, std::numeric_limits<float>::max()));  // Far, yet not ruled out.
    if constexpr (!complete) {
      const auto scaled =
          hn::Mul(sum, hn::Div(hn::Set(tag, static_cast<float>(row.size())), count));
      sum = hn::IfThenElse(hn::Eq(count, hn::Zero(tag)), hn::Inf(tag), scaled);
    }
    hn::StoreU(sum, tag, &distances[at]);
  };
  for (std::size_t at = 0; at < distances.size(); at += 2 * lanes) {
    const float* from = values + (at / block * block * row.size()) + (at % block);
    Floats first = hn::Zero(tag);
    Floats second = first;
    Floats first_count = first;
    Floats second_count = first;
    for (const float own : row) {
      add(from, own, first, first_count);
      add(from + lanes, own, second, second_count);
      from += block;
    }
    store(first, first_count, at);
    store(second, second_count, at + lanes);
  }
}

void measure_all(const float* values, std::span<const float> row, bool manhattan, bool complete,
                 std::span<float> distances) {
  const auto chosen = manhattan
                          ? (complete ? measure_blocks<true, true> : measure_blocks<true, false>)
                          : (complete ? measure_blocks<false, true> : measure_blocks<false, false>);
  chosen(values, row, distances);
}

// The first place from `at` on whose distance is under the bound, or the end.
std::size_t next_under(std::span<const float> distances, std::size_t at, float bound) {
  for (; at + hn::Lanes(tag) <= distances.size(); at += hn::Lanes(tag)) {
    const auto under = hn::Lt(hn::LoadU(tag, &distances[at]), hn::Set(tag, bound));
    if (!hn::AllFalse(tag, under)) return at + hn::FindKnownFirstTrue(tag, under);
  }
  while (at < distances.size() && !(distances[at] < bound)) ++at;
  return at;
}

std::vector<std::size_t> least(std::span<const float> distances, std::size_t k) {
  std::vector<std::size_t> places;
  places.reserve(k);
  float bound = std::numeric_limits<float>::infinity();
  for (std::size_t at = next_under(distances, 0, bound); at < distances.size();
       at = next_under(distances, at + 1, bound)) {
    if (places.size() < k) places.emplace_back();
    std::size_t slot = places.size() - 1;
    for (; slot > 0 && distances[places[slot - 1]] > distances[at]; --slot) {
      places[slot] = places[slot - 1];
    }
    places[slot] = at;
    if (places.size() == k) bound = distances[places.back()];
  }
  return places;
}

}  // namespace clotscan::learners::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace clotscan::learners {
namespace {

HWY_EXPORT(measure_all);
HWY_EXPORT(least);

std::size_t whole_blocks(std::size_t rows) { return hwy::RoundUpTo(rows, NeighbourSearch::block); }

bool has_gap(std::span<const float> values) {
  return std::ranges::any_of(values, [](float value) { return std::isnan(value); });
}

}  // namespace

NeighbourSearch::NeighbourSearch(const Matrix& matrix, std::span<const std::size_t> rows,
                                 Distance distance)
    : size_(rows.size()),
      columns_(matrix.columns()),
      distance_(distance),
      values_(whole_blocks(size_) * columns_) {
  for (std::size_t place = 0; place < size_; ++place) {
    for_each_value(matrix.row(rows[place]), [&](std::size_t column, float value) {
      values_[index_of(place, column)] = value;
    });
  }
  complete_ = !has_gap(values_);
}

float NeighbourSearch::value(std::size_t place, std::size_t column) const {
  return values_[index_of(place, column)];
}

std::size_t NeighbourSearch::index_of(std::size_t place, std::size_t column) const {
  return (((place / block * columns_) + column) * block) + (place % block);
}

void NeighbourSearch::measure(std::span<const float> row, std::vector<float>& distances) const {
  distances.resize(whole_blocks(size_));
  HWY_DYNAMIC_DISPATCH(measure_all)(values_.data(), row, distance_ == Distance::manhattan,
                                    complete_ && !has_gap(row), distances);
  distances.resize(size_);
}

std::vector<std::size_t> nearest(std::span<const float> distances, std::size_t k) {
  if (k == 0) return {};
  return HWY_DYNAMIC_DISPATCH(least)(distances, std::min(k, distances.size()));
}

}  // namespace clotscan::learners
#endif
