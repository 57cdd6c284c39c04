// Arithmetic that treats sparse and dense rows alike.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>
#include <type_traits>
#include <vector>

#include "corpora/matrix.h"

namespace clotscan::learners {

// Calls `visit(column, value)` for each value that the row stores.
template <typename Visit>
void for_each_value(Row row, Visit visit) {
  if (row.columns.empty()) {
    for (std::size_t i = 0; i < row.values.size(); ++i) visit(i, row.values[i]);
  } else {
    for (std::size_t i = 0; i < row.values.size(); ++i) visit(row.columns[i], row.values[i]);
  }
}

template <typename Dense>
double dot(Row row, const Dense& dense) {
  // Separate sums, so that no addition waits for the last.
  std::array<double, 4> sums{};
  const auto add = [&](auto column_of) {
    const auto term = [&](std::size_t i) { return double{row.values[i]} * dense[column_of(i)]; };
    std::size_t i = 0;
    for (; i + sums.size() <= row.values.size(); i += sums.size()) {
      for (std::size_t lane = 0; lane < sums.size(); ++lane) sums[lane] += term(i + lane);
    }
    for (; i < row.values.size(); ++i) sums[0] += term(i);
  };
  if (row.columns.empty()) {
    add([](std::size_t i) { return i; });
  } else {
    add([&](std::size_t i) { return row.columns[i]; });
  }
  return (sums[0] + sums[1]) + (sums[2] + sums[3]);
}

double squared_norm(Row row);

// Covers `count` classes with calls of `visit(first, lanes)`. As `lanes` is a compile-time
// constant, a sum for each stays in a register.
template <std::size_t most = 8, typename Visit>
void in_lanes(std::size_t count, Visit visit, std::size_t first = 0) {
  for (; count - first >= most; first += most) {
    visit(first, std::integral_constant<std::size_t, most>{});
  }
  if constexpr (most > 1) in_lanes<most - 1>(count, visit, first);
}

// sums += row x weights, where each column has a weight for each sum.
template <typename Weight>
void add_product(Row row, const Weight* weights, std::span<double> sums) {
  in_lanes(sums.size(), [&](std::size_t first, auto lanes) {
    std::array<double, lanes> part{};
    for_each_value(row, [&](std::size_t column, double value) {
      const Weight* from = weights + (column * sums.size()) + first;
      for (std::size_t k = 0; k < lanes; ++k) part[k] += value * from[k];
    });
    for (std::size_t k = 0; k < lanes; ++k) sums[first + k] += part[k];
  });
}

Matrix copy_rows(const Matrix& matrix, std::span<const std::size_t> rows);

// A copy of some rows, without the columns that are 0 in all of them: with few labels, most of a
// vocabulary. A sparse copy stores no zero.
struct CompactRows {
  Matrix matrix;
  std::vector<std::uint32_t> source_columns;  // For each column, ascending.
};

CompactRows compact(const Matrix& matrix, std::span<const std::size_t> rows);

}  // namespace clotscan::learners
