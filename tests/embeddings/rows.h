// Rows as plain vectors, which matchers can compare and print.
#pragma once

#include <vector>

#include "corpora/matrix.h"

namespace clotscan::test {

inline std::vector<float> filled(Row row, std::size_t columns) {
  std::vector<float> values(columns);
  for (std::size_t i = 0; i < row.values.size(); ++i) {
    values.at(row.columns.empty() ? i : row.columns[i]) = row.values[i];
  }
  return values;
}

inline std::vector<std::vector<float>> filled(const Matrix& matrix) {
  std::vector<std::vector<float>> rows(matrix.rows());
  for (std::size_t i = 0; i < rows.size(); ++i) rows[i] = filled(matrix.row(i), matrix.columns());
  return rows;
}

}  // namespace clotscan::test
