#include "models/learners/rows.h"

#include <utility>

namespace clotscan::learners {

double squared_norm(Row row) { return dot({.values = row.values}, row.values); }

Matrix copy_rows(const Matrix& matrix, std::span<const std::size_t> rows) {
  Matrix copy = (matrix.is_sparse() ? Matrix::sparse : Matrix::dense)(matrix.columns());
  for (const std::size_t row : rows) copy.append(matrix.row(row));
  return copy;
}

CompactRows compact(const Matrix& matrix, std::span<const std::size_t> rows) {
  std::vector<std::uint32_t> used(matrix.columns());
  std::size_t stored = 0;
  for (const std::size_t row : rows) {
    stored += matrix.row(row).values.size();
    for_each_value(matrix.row(row),
                   [&](std::size_t column, float value) { used[column] |= value != 0 ? 1 : 0; });
  }
  std::vector<std::uint32_t> source_columns;
  std::vector<std::uint32_t> renamed(matrix.columns());
  for (std::uint32_t column = 0; column < used.size(); ++column) {
    renamed[column] = source_columns.size();
    if (used[column] != 0) source_columns.push_back(column);
  }

  const bool sparse = matrix.is_sparse();
  Matrix copy = (sparse ? Matrix::sparse : Matrix::dense)(source_columns.size());
  copy.reserve(stored);
  // With room for a last value that is written and not kept.
  std::vector<float> values(copy.columns() + 1);
  std::vector<std::uint32_t> columns(values.size());
  for (const std::size_t row : rows) {
    std::size_t count = 0;
    for_each_value(matrix.row(row), [&](std::size_t column, float value) {
      values[count] = value;
      columns[count] = renamed[column];
      count += (sparse ? value != 0 : used[column] != 0) ? 1 : 0;
    });
    copy.append({std::span(values).first(count), std::span(columns).first(sparse ? count : 0)});
  }
  return {std::move(copy), std::move(source_columns)};
}

}  // namespace clotscan::learners
