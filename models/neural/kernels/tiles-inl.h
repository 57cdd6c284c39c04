// Walks the output of a dense layer in tiles that fit the registers. Compiled once for each target.
#if defined(CLOTSCAN_TILES_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef CLOTSCAN_TILES_INL_H
#undef CLOTSCAN_TILES_INL_H
#else
#define CLOTSCAN_TILES_INL_H
#endif

#include <hwy/highway.h>

#include <algorithm>
#include <type_traits>

#include "models/neural/kernels/dense.h"

HWY_BEFORE_NAMESPACE();
namespace clotscan::models::neural::HWY_NAMESPACE {
namespace hn = hwy::HWY_NAMESPACE;

inline constexpr hn::CappedTag<float, Dense::panel> floats;
inline constexpr std::size_t lanes = hn::MaxLanes(floats);

// Calls `part(size, first)` until the range from `first` to `end` is covered. `size` is an
// integral_constant of at most Size.
template <std::size_t Size>
HWY_INLINE void cover(std::size_t first, std::size_t end, const auto& part) {
  for (; first + Size <= end; first += Size) {
    part(std::integral_constant<std::size_t, Size>(), first);
  }
  if constexpr (Size > 1) cover<(Size + 1) / 2>(first, end, part);
}

// Calls `tile(height, width, row, output)` for every tile, whose width is in vectors. Its sums take
// up to `Quarters` of the registers. Its weights stay in the first cache while a block of rows
// passes them from the second.
template <std::size_t Quarters>
HWY_INLINE void for_each_tile(std::size_t rows, std::size_t block, std::size_t outputs,
                              const auto& tile) {
  constexpr std::size_t widest = 2;
  constexpr std::size_t tallest = HWY_REGISTERS * Quarters / 4 / widest;
  for (std::size_t first = 0; first < rows; first += block) {
    cover<widest>(0, Dense::padded(outputs) / lanes, [&](auto width, std::size_t vector) HWY_ATTR {
      cover<tallest>(first, std::min(rows, first + block),
                     [&](auto height, std::size_t row)
                         HWY_ATTR { tile(height, width, row, vector * lanes); });
    });
  }
}

// From the weights of one vector of a tile to those of the next, which on AVX-512 lie in the next
// panel. A panel holds `size` weights for each of its outputs, in runs of `run`.
constexpr std::size_t vector_stride(std::size_t size, std::size_t run) {
  return lanes * (lanes == Dense::panel ? size : run);
}

}  // namespace clotscan::models::neural::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
#endif
