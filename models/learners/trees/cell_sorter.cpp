#include "models/learners/trees/cell_sorter.h"

#include <algorithm>
#include <bit>
#include <utility>

namespace clotscan::learners {
namespace {

constexpr std::size_t marks_per_word = 64;
constexpr std::size_t word_cost = 24;  // Of reading a word of marks, where a comparison costs 1.

}  // namespace

void CellSorter::sort(std::span<Cell> cells, std::span<const std::uint32_t> ranks,
                      std::size_t bound) {
  aside_.resize(bound);
  ordered_.resize(bound + 1);  // With room for a last rank that is written and not kept.
  marks_.resize((bound / marks_per_word) + 1);
  if (cells.size() * cells.size() < word_cost * marks_.size()) {
    sort_by_counting(cells, ranks);
  } else {
    sort_by_marking(cells, ranks);
  }
}

void CellSorter::sort_by_counting(std::span<Cell> cells, std::span<const std::uint32_t> ranks) {
  std::ranges::copy(cells, aside_.begin());
  for (std::size_t i = 0; i < cells.size(); ++i) {
    std::uint32_t lower = 0;
    for (const std::uint32_t other : ranks) lower += other < ranks[i] ? 1 : 0;
    cells[lower] = aside_[i];
  }
}

void CellSorter::sort_by_marking(std::span<Cell> cells, std::span<const std::uint32_t> ranks) {
  for (std::size_t i = 0; i < cells.size(); ++i) {
    aside_[ranks[i]] = cells[i];
    marks_[ranks[i] / marks_per_word] |= std::uint64_t{1} << (ranks[i] % marks_per_word);
  }
  constexpr std::uint64_t top_bit = std::uint64_t{1} << 63;  // Spares countr_zero its test for 0.
  std::uint32_t* next = ordered_.data();
  for (std::size_t word = 0; word < marks_.size(); ++word) {
    std::uint64_t bits = std::exchange(marks_[word], 0);
    do {
      // Three at a time, whether they are there or not, so that most words take no branch.
      for (int step = 0; step < 3; ++step) {
        *next = (word * marks_per_word) + std::countr_zero(bits | top_bit);
        next += bits != 0 ? 1 : 0;
        bits &= bits - 1;
      }
    } while (bits != 0);
  }
  for (std::size_t i = 0; i < cells.size(); ++i) cells[i] = aside_[ordered_[i]];
}

}  // namespace clotscan::learners
