// Rows of numbers, as vectors of text and tables of patients both give them to the learners.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

namespace clotscan {

// One row. A dense row has a value for every column, and no `columns`.
struct Row {
  std::span<const float> values;
  // Ascending, as every learner needs them. Rows that serve only for products may say otherwise.
  std::span<const std::uint32_t> columns;
};

// Dense, or sparse in compressed rows. In a sparse matrix an absent value is 0; in a dense one,
// NaN is a missing value.
class Matrix {
 public:
  static Matrix dense(std::size_t columns) { return {columns, false}; }
  static Matrix sparse(std::size_t columns) { return {columns, true}; }

  [[nodiscard]] bool is_sparse() const { return sparse_; }
  [[nodiscard]] std::size_t rows() const { return starts_.size() - 1; }
  [[nodiscard]] std::size_t columns() const { return width_; }

  [[nodiscard]] Row row(std::size_t index) const {
    const std::size_t start = starts_[index];
    const std::size_t count = starts_[index + 1] - start;
    return {{values_.data() + start, count},
            {columns_.data() + (sparse_ ? start : 0), sparse_ ? count : 0}};
  }

  // The row must be of this matrix's kind and width.
  void append(Row row) {
    values_.insert(values_.end(), row.values.begin(), row.values.end());
    columns_.insert(columns_.end(), row.columns.begin(), row.columns.end());
    starts_.push_back(values_.size());
  }

  // Makes room for this many values in all.
  void reserve(std::size_t values) {
    values_.reserve(values);
    columns_.reserve(sparse_ ? values : 0);
  }

  // Drops the rows and keeps their memory.
  void clear() {
    values_.clear();
    columns_.clear();
    starts_.resize(1);
  }

  // The storage as a whole, for libraries that take it so.
  [[nodiscard]] std::span<const float> values() const { return values_; }
  [[nodiscard]] std::span<const std::uint32_t> column_indices() const { return columns_; }
  [[nodiscard]] std::span<const std::size_t> row_starts() const { return starts_; }

 private:
  Matrix(std::size_t width, bool sparse) : width_(width), sparse_(sparse) {}

  std::size_t width_;
  bool sparse_;
  std::vector<float> values_;
  std::vector<std::uint32_t> columns_;
  std::vector<std::size_t> starts_{0};
};

}  // namespace clotscan
