// A row of numbers for each feature, laid out so that rows are added eight numbers at a time.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <span>
#include <vector>

namespace clotscan::hybrid {

class WeightTable {
 public:
  WeightTable(std::size_t rows, std::size_t width)
      : rows_(rows), width_(width), blocks_(rows * ((width + lanes - 1) / lanes)) {}

  [[nodiscard]] std::size_t rows() const { return rows_; }
  [[nodiscard]] std::size_t width() const { return width_; }
  [[nodiscard]] float& at(std::size_t row, std::size_t column) {
    return blocks_[column / lanes * rows_ + row].values[column % lanes];
  }
  [[nodiscard]] float at(std::size_t row, std::size_t column) const {
    return blocks_[column / lanes * rows_ + row].values[column % lanes];
  }

  // Sets `sum`, which is width() long, to the total of scale(i) x row(i) for i below `count`.
  void sum_rows(std::size_t count, auto row, auto scale, std::span<double> sum) const {
    for (std::size_t first = 0; first < width_; first += lanes) {
      const Block* const blocks = blocks_.data() + first / lanes * rows_;
      // Two totals, so that an addition need not wait for the one before it.
      Block even;
      Block odd;
      std::size_t i = 0;
      for (; i + 1 < count; i += 2) {
        even.add(blocks[row(i)], scale(i));
        odd.add(blocks[row(i + 1)], scale(i + 1));
      }
      if (i < count) even.add(blocks[row(i)], scale(i));
      even.add(odd, 1);
      std::copy_n(even.values.begin(), std::min(lanes, width_ - first), &sum[first]);
    }
  }

  // Adds scale(i) x `step` to row rows[i], for each i.
  void add_to_rows(std::span<const std::uint32_t> rows, auto scale, std::span<const double> step) {
    for (std::size_t first = 0; first < width_; first += lanes) {
      Block* const blocks = blocks_.data() + first / lanes * rows_;
      Block part;
      for (std::size_t k = first; k < std::min(first + lanes, width_); ++k) {
        part.values[k - first] = static_cast<float>(step[k]);
      }
      for (std::size_t i = 0; i < rows.size(); ++i) blocks[rows[i]].add(part, scale(i));
    }
  }

 private:
  static constexpr std::size_t lanes = 8;

  struct alignas(lanes * sizeof(float)) Block {
    std::array<float, lanes> values{};

    void add(const Block& other, float scale) {
      for (std::size_t k = 0; k < lanes; ++k) values[k] += scale * other.values[k];
    }
  };

  std::size_t rows_;
  std::size_t width_;
  std::vector<Block> blocks_;
};

}  // namespace clotscan::hybrid
