// The memory that a thread needs to predict, which any model can use.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <vector>

#include "corpora/matrix.h"

namespace clotscan::learners {

// A batch is predicted in blocks of this many rows.
constexpr std::size_t block_rows = 512;

// One bit for each row of a block.
using RowSet = std::array<std::uint64_t, block_rows / 64>;

struct Scratch {
  std::vector<float> dense;    // All zero between calls.
  std::vector<float> kernels;  // Or distances, or a network's activations.
  std::vector<std::uint32_t> outcomes;
  std::vector<RowSet> row_sets;
};

// A row with a value for every column, for as long as this lives.
class DenseView {
 public:
  DenseView(Row row, std::size_t width, Scratch& scratch) : row_(row), scratch_(scratch) {
    if (is_full(width)) return;
    if (scratch.dense.size() < width) scratch.dense.resize(width);
    for (std::size_t i = 0; i < row.columns.size(); ++i) {
      scratch.dense[row.columns[i]] = row.values[i];
    }
    values_ = scratch.dense.data();
  }
  DenseView(const DenseView&) = delete;
  DenseView& operator=(const DenseView&) = delete;
  ~DenseView() {
    if (values_ == row_.values.data()) return;
    for (const std::uint32_t column : row_.columns) scratch_.dense[column] = 0;
  }

  float operator[](std::size_t column) const { return values_[column]; }
  [[nodiscard]] const float* data() const { return values_; }

 private:
  [[nodiscard]] bool is_full(std::size_t width) const { return row_.values.size() == width; }

  Row row_;
  Scratch& scratch_;
  const float* values_ = row_.values.data();
};

}  // namespace clotscan::learners
