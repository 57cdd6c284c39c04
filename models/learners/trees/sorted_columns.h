// The training rows by column, sorted once for all trees, so that no node has to sort values.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "corpora/matrix.h"
#include "models/learners/rows.h"
#include "models/learners/trees/cell_sorter.h"

namespace clotscan::learners {

// The rows of one node: a range of the tree's order of rows.
struct NodeRows {
  std::span<const std::uint32_t> rows;
  std::span<const std::uint32_t> places;  // Of every row in that order.
  std::uint32_t first_place;

  [[nodiscard]] bool contains(std::uint32_t row) const {
    return places[row] - first_place < rows.size();
  }
};

// Columns are those of compact(). A sparse column has no cells for its zeros.
class SortedColumns {
 public:
  // A node's cells in some columns. Each column's are ascending, with the missing ones last.
  class Selection {
   public:
    struct Column {
      std::uint32_t index;
      std::span<const Cell> cells;
    };

    // In the order asked for, without the columns that have no cell.
    [[nodiscard]] std::span<const Column> columns() const { return columns_; }

   private:
    friend class SortedColumns;

    std::vector<Column> columns_;
    std::vector<Cell> cells_;
    std::vector<std::uint64_t> keys_;
    std::vector<std::uint32_t> ranks_;
    std::vector<std::uint32_t> turns_;  // All zero between calls.
    CellSorter sorter_;
  };

  SortedColumns(const Matrix& matrix, std::span<const std::size_t> rows, std::size_t threads);

  [[nodiscard]] std::size_t count() const { return compact_.source_columns.size(); }
  [[nodiscard]] std::uint32_t source(std::size_t column) const {
    return compact_.source_columns[column];
  }

  void select(const NodeRows& node, std::span<const std::uint32_t> columns, Selection& out) const;

 private:
  [[nodiscard]] std::span<const Cell> cells_of(std::size_t column) const {
    return std::span(cells_).subspan(starts_[column], starts_[column + 1] - starts_[column]);
  }

  void rank_cells();
  void scan_columns(const NodeRows& node, std::span<const std::uint32_t> columns,
                    Selection& out) const;
  void scan_sparse_rows(const NodeRows& node, std::span<const std::uint32_t> columns,
                        Selection& out) const;
  void look_up_dense_rows(const NodeRows& node, std::span<const std::uint32_t> columns,
                          Selection& out) const;

  CompactRows compact_;
  std::vector<Cell> cells_;
  std::vector<std::size_t> starts_;
  // Each value's place in its column, in the order of the matrix's values.
  std::vector<std::uint32_t> ranks_;
};

}  // namespace clotscan::learners
