#include "models/learners/rows.h"

#include <numeric>
#include <utility>

namespace clotscan::learners {
namespace {

CompactRows compact_sparse(const Matrix& matrix, std::span<const std::size_t> rows) {
  std::vector<std::uint32_t> renamed(matrix.columns());
  for (const std::size_t row : rows) {
    for (const std::uint32_t column : matrix.row(row).columns) renamed[column] = 1;
  }
  std::vector<std::uint32_t> source_columns;
  for (std::uint32_t column = 0; column < renamed.size(); ++column) {
    if (renamed[column] == 0) continue;
    renamed[column] = source_columns.size();
    source_columns.push_back(column);
  }

  Matrix copy = Matrix::sparse(source_columns.size());
  std::vector<float> values(copy.columns());
  std::vector<std::uint32_t> columns(copy.columns());
  for (const std::size_t row : rows) {
    std::size_t count = 0;
    for_each_value(matrix.row(row), [&](std::size_t column, float value) {
      values[count] = value;
      columns[count] = renamed[column];
      count += value != 0 ? 1 : 0;
    });
    copy.append({std::span(values).first(count), std::span(columns).first(count)});
  }
  return {std::move(copy), std::move(source_columns)};
}

}  // namespace

double squared_norm(Row row) { return dot({.values = row.values}, row.values); }

CompactRows compact(const Matrix& matrix, std::span<const std::size_t> rows) {
  if (matrix.is_sparse()) return compact_sparse(matrix, rows);
  CompactRows copy{Matrix::dense(matrix.columns()), std::vector<std::uint32_t>(matrix.columns())};
  std::iota(copy.source_columns.begin(), copy.source_columns.end(), 0);
  for (const std::size_t row : rows) copy.matrix.append(matrix.row(row));
  return copy;
}

}  // namespace clotscan::learners
