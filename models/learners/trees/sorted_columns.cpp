#include "models/learners/trees/sorted_columns.h"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "corpora/parallel.h"

namespace clotscan::learners {
namespace {

constexpr std::size_t sorting_cost = 30;  // Of a cell, where reading one costs 1.

template <typename T>
T* with_room(std::vector<T>& buffer, std::size_t size) {
  if (buffer.size() < size) buffer.resize(size);
  return buffer.data();
}

void sort_column(std::span<Cell> cells) {
  const auto missing =
      std::ranges::partition(cells, [](Cell cell) { return !std::isnan(cell.value); });
  std::ranges::sort(missing, {}, &Cell::row);
  std::sort(cells.begin(), missing.begin(), [](Cell a, Cell b) {
    return a.value < b.value || (a.value == b.value && a.row < b.row);
  });
}

}  // namespace

SortedColumns::SortedColumns(const Matrix& matrix, std::span<const std::size_t> rows,
                             std::size_t threads)
    : compact_(compact(matrix, rows)),
      cells_(compact_.matrix.values().size()),
      starts_(count() + 1),
      ranks_(cells_.size()) {
  for (std::size_t row = 0; row < rows.size(); ++row) {
    for_each_value(compact_.matrix.row(row),
                   [&](std::size_t column, float) { ++starts_[column + 1]; });
  }
  std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
  std::vector<std::size_t> next = starts_;
  for (std::uint32_t row = 0; row < rows.size(); ++row) {
    for_each_value(compact_.matrix.row(row),
                   [&](std::size_t column, float value) { cells_[next[column]++] = {value, row}; });
  }
  parallel_for(count(), threads, [&](std::size_t column, std::size_t /*worker*/) {
    sort_column(std::span(cells_).subspan(starts_[column], cells_of(column).size()));
  });
  rank_cells();
}

void SortedColumns::rank_cells() {
  const Matrix& matrix = compact_.matrix;
  std::vector<std::size_t> next(matrix.row_starts().begin(), matrix.row_starts().end());
  for (std::size_t column = 0; column < count(); ++column) {
    for (std::uint32_t rank = 0; const Cell cell : cells_of(column)) {
      ranks_[next[cell.row]++] = rank++;
    }
  }
}

// Every way gives the same selection; this takes the one that reads least.
void SortedColumns::select(const NodeRows& node, std::span<const std::uint32_t> columns,
                           Selection& out) const {
  out.columns_.clear();
  const Matrix& matrix = compact_.matrix;
  std::size_t column_cells = 0;
  for (const std::uint32_t column : columns) column_cells += cells_of(column).size();
  with_room(out.cells_, std::min(column_cells, columns.size() * node.rows.size()) + 1);

  // By rows, all of the node's cells are read, and the chosen ones then have to be sorted.
  const std::size_t cost_by_rows =
      (cells_.size() + (sorting_cost * column_cells)) / matrix.rows() * node.rows.size();
  if (matrix.is_sparse() && cost_by_rows < column_cells) {
    scan_sparse_rows(node, columns, out);
  } else if (!matrix.is_sparse() && 4 * node.rows.size() < matrix.rows()) {
    look_up_dense_rows(node, columns, out);
  } else {
    scan_columns(node, columns, out);
  }
}

void SortedColumns::scan_columns(const NodeRows& node, std::span<const std::uint32_t> columns,
                                 Selection& out) const {
  const NodeRows members = node;  // A copy that no store can change.
  Cell* end = out.cells_.data();
  for (const std::uint32_t column : columns) {
    const Cell* begin = end;
    for (const Cell cell : cells_of(column)) {
      *end = cell;
      end += members.contains(cell.row) ? 1 : 0;
    }
    if (end != begin) out.columns_.push_back({column, {begin, end}});
  }
}

void SortedColumns::scan_sparse_rows(const NodeRows& node, std::span<const std::uint32_t> columns,
                                     Selection& out) const {
  std::uint32_t* turns = with_room(out.turns_, count());
  for (std::uint32_t turn = 0; const std::uint32_t column : columns) turns[column] = ++turn;
  const auto row_starts = compact_.matrix.row_starts();
  const auto column_of = compact_.matrix.column_indices();
  std::uint64_t* keys = with_room(out.keys_, out.cells_.size());
  std::size_t found = 0;
  for (const std::uint32_t row : node.rows) {
    for (std::size_t at = row_starts[row], end = row_starts[row + 1]; at < end; ++at) {
      const std::uint64_t turn = turns[column_of[at]];
      keys[found] = turn << 32 | ranks_[at];
      found += turn != 0 ? 1 : 0;
    }
  }
  for (const std::uint32_t column : columns) turns[column] = 0;

  std::sort(keys, keys + found);
  for (std::size_t at = 0; at < found;) {
    const std::size_t begin = at;
    const std::uint64_t turn = keys[at] >> 32;
    const std::uint32_t column = columns[turn - 1];
    for (; at < found && keys[at] >> 32 == turn; ++at) {
      out.cells_[at] = cells_of(column)[static_cast<std::uint32_t>(keys[at])];
    }
    out.columns_.push_back({column, std::span(out.cells_).subspan(begin, at - begin)});
  }
}

// Reads by row, as a node's rows then stay in the cache for the nodes below it.
void SortedColumns::look_up_dense_rows(const NodeRows& node, std::span<const std::uint32_t> columns,
                                       Selection& out) const {
  const std::size_t size = node.rows.size();
  const std::size_t width = count();
  const float* values = compact_.matrix.values().data();
  std::uint32_t* ranks = with_room(out.ranks_, columns.size() * size);
  Cell* cells = out.cells_.data();
  for (std::size_t i = 0; i < size; ++i) {
    const std::uint32_t row = node.rows[i];
    for (std::size_t k = 0; k < columns.size(); ++k) {
      const std::size_t at = (row * width) + columns[k];
      ranks[(k * size) + i] = ranks_[at];
      cells[(k * size) + i] = {values[at], row};
    }
  }
  for (std::size_t k = 0; k < columns.size(); ++k) {
    const std::span column(cells + (k * size), size);
    out.sorter_.sort(column, {ranks + (k * size), size}, compact_.matrix.rows());
    out.columns_.push_back({columns[k], column});
  }
}

}  // namespace clotscan::learners
