// Asks for memory before it is needed, for loops that visit rows in a random order.
#pragma once

#include <cstddef>
#include <span>

namespace clotscan {

// Always inlined, as GCC may drop a call that has no other effect.
template <class T>
[[gnu::always_inline]] inline void prefetch(std::span<T> row) {
  constexpr std::size_t line_bytes = 64;
  for (std::size_t i = 0; i < row.size(); i += line_bytes / sizeof(T)) __builtin_prefetch(&row[i]);
}

}  // namespace clotscan
