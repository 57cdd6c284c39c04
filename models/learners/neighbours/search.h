// Finds the rows of a table that are nearest to a row, for kNN, SMOTE and imputation.
#pragma once

#include <cstddef>
#include <span>
#include <vector>

#include "corpora/matrix.h"
#include "models/learners/options.h"

namespace clotscan::learners {

// Keeps a dense copy of the rows. Immutable, and shared by threads.
class NeighbourSearch {
 public:
  static constexpr std::size_t block = 32;  // Rows lie side by side in blocks of this many.

  NeighbourSearch(const Matrix& matrix, std::span<const std::size_t> rows, Distance distance);

  [[nodiscard]] std::size_t size() const { return size_; }
  [[nodiscard]] std::size_t columns() const { return columns_; }
  [[nodiscard]] Distance distance() const { return distance_; }
  // `place` is a position in `rows`.
  [[nodiscard]] float value(std::size_t place, std::size_t column) const;

  // Makes `distances` hold that from a dense row to each of the rows; Euclidean ones are squared.
  // A column that either lacks is skipped and the rest are scaled up, as in scikit-learn's
  // nan_euclidean. With no column in common, the distance is infinite.
  void measure(std::span<const float> row, std::vector<float>& distances) const;

 private:
  [[nodiscard]] std::size_t index_of(std::size_t place, std::size_t column) const;

  std::size_t size_;
  std::size_t columns_;
  Distance distance_;
  bool complete_ = true;       // No value is missing.
  std::vector<float> values_;  // For each block of rows, for each column, the block's values.
};

// The places of the k least distances, nearest first, and the earlier of equals first. An infinite
// one is never chosen, so that is how to rule a row out, and there may be fewer than k.
std::vector<std::size_t> nearest(std::span<const float> distances, std::size_t k);

}  // namespace clotscan::learners
