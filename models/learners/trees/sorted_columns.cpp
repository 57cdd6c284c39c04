#include "models/learners/trees/sorted_columns.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <numeric>
#include <utility>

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
      ranks_[matrix.is_sparse() ? next[cell.row]++ : starts_[column] + cell.row] = rank++;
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
  const std::size_t cost_by_rows = (cells_.size() + (sorting_cost * column_cells)) / matrix.rows() * node.rows.size();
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

// Ranks are put in order by marking them in a bitmap, unless they are too few to pay for reading
// it.
void SortedColumns::look_up_dense_rows(const NodeRows& node, std::span<const std::uint32_t> columns,
                                       Selection& out) const {
  const std::size_t words = (compact_.matrix.rows() / 64) + 1;
  const std::span marks(with_room(out.marks_, words), words);
  const std::span keys(with_room(out.keys_, node.rows.size()), node.rows.size());
  Cell* end = out.cells_.data();
  for (const std::uint32_t column : columns) {
    const std::uint32_t* ranks = &ranks_[starts_[column]];
    const std::span<const Cell> cells = cells_of(column);
    out.columns_.push_back({column, {end, node.rows.size()}});
    if (4 * node.rows.size() < words) {
      std::ranges::transform(node.rows, keys.begin(),
                             [&](std::uint32_t row) { return ranks[row]; });
      std::ranges::sort(keys);
      for (const std::uint64_t rank : keys) *end++ = cells[rank];
      continue;
    }
    for (const std::uint32_t row : node.rows) {
      marks[ranks[row] / 64] |= std::uint64_t{1} << (ranks[row] % 64);
    }
    for (std::size_t word = 0; word < words; ++word) {
      for (std::uint64_t bits = std::exchange(marks[word], 0); bits != 0; bits &= bits - 1) {
        *end++ = cells[(word * 64) + std::countr_zero(bits)];
      }
    }
  }
}

}  // namespace clotscan::learners
