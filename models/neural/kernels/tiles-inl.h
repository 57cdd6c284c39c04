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
inline constexpr std::size_t tile_vectors = std::min<std::size_t>(2, Dense::panel / lanes);

// Calls `tile(height, first)` until the rows from `first` to `end` are covered. `height` is an
// integral_constant of at most Height.
template <std::size_t Height>
HWY_INLINE void cover_rows(std::size_t first, std::size_t end, const auto& tile) {
  for (; first + Height <= end; first += Height) {
    tile(std::integral_constant<std::size_t, Height>(), first);
  }
  if constexpr (Height > 1) cover_rows<(Height + 1) / 2>(first, end, tile);
}

// Calls `tile(height, row, output)` for every tile. A panel of weights stays in the first cache
// while a block of rows passes it from the second.
template <std::size_t Height>
HWY_INLINE void for_each_tile(std::size_t rows, std::size_t block, std::size_t outputs,
                              const auto& tile) {
  for (std::size_t first = 0; first < rows; first += block) {
    for (std::size_t output = 0; output < Dense::padded(outputs); output += tile_vectors * lanes) {
      cover_rows<Height>(first, std::min(rows, first + block),
                         [&](auto height, std::size_t row) HWY_ATTR { tile(height, row, output); });
    }
  }
}

}  // namespace clotscan::models::neural::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
#endif
