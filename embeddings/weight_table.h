// A vector for each word or text, laid out for SIMD.
#pragma once

#include <array>
#include <cstddef>
#include <span>
#include <vector>

#include "corpora/rng.h"

namespace clotscan {
class ArchiveReader;
class ArchiveWriter;
}  // namespace clotscan

namespace clotscan::embeddings {

// Each row starts a cache line, and zeros fill its last one. So kernels need no remainder loop,
// and threads that write different rows share no line.
class WeightTable {
 public:
  static constexpr std::size_t line_floats = 16;

  // All zeros.
  WeightTable(std::size_t rows, std::size_t dimensions)
      : dimensions_(dimensions),
        row_lines_((dimensions + line_floats - 1) / line_floats),
        lines_(rows * row_lines_) {}
  // Uniform within 1 / dimensions of zero.
  static WeightTable random(std::size_t rows, std::size_t dimensions, Rng rng);
  static WeightTable load(ArchiveReader& in, std::size_t rows);
  void save(ArchiveWriter& out) const;

  [[nodiscard]] std::size_t rows() const { return lines_.size() / row_lines_; }
  [[nodiscard]] std::size_t dimensions() const { return dimensions_; }
  // The floats from one row to the next.
  [[nodiscard]] std::size_t stride() const { return row_lines_ * line_floats; }

  [[nodiscard]] float* data() { return reinterpret_cast<float*>(lines_.data()); }
  [[nodiscard]] const float* data() const { return reinterpret_cast<const float*>(lines_.data()); }
  [[nodiscard]] std::span<float> row(std::size_t index) {
    return {data() + (index * stride()), dimensions_};
  }
  [[nodiscard]] std::span<const float> row(std::size_t index) const {
    return {data() + (index * stride()), dimensions_};
  }

  // Adds a row of zeros.
  std::span<float> add_row() {
    lines_.resize(lines_.size() + row_lines_);
    return row(rows() - 1);
  }

 private:
  struct alignas(64) Line {
    std::array<float, line_floats> values{};
  };

  std::size_t dimensions_;
  std::size_t row_lines_;
  std::vector<Line> lines_;
};

}  // namespace clotscan::embeddings
