// Sorts some of a column's cells by their known ranks in it. A comparison sort would mispredict
// half of its branches.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

namespace clotscan::learners {

// Rows are numbered by their place among the examples.
struct Cell {
  float value;
  std::uint32_t row;
};

class CellSorter {
 public:
  // Each cell has a rank of its own, below `bound`.
  void sort(std::span<Cell> cells, std::span<const std::uint32_t> ranks, std::size_t bound);

 private:
  void sort_by_counting(std::span<Cell> cells, std::span<const std::uint32_t> ranks);
  void sort_by_marking(std::span<Cell> cells, std::span<const std::uint32_t> ranks);

  std::vector<Cell> aside_;
  std::vector<std::uint32_t> ordered_;
  std::vector<std::uint64_t> marks_;  // A bit for each rank. All zero between calls.
};

}  // namespace clotscan::learners
