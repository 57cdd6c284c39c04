// Pearson's correlation, of columns that may lack values.
#pragma once

#include <cmath>
#include <cstddef>
#include <span>
#include <vector>

#include "corpora/matrix.h"

namespace clotscan::risk {

// Over the places where both have a value. NaN if either is constant there.
inline double correlation(std::span<const double> a, std::span<const double> b) {
  double count = 0;
  double mean_a = 0;
  double mean_b = 0;
  for (std::size_t i = 0; i < a.size(); ++i) {
    if (std::isnan(a[i] + b[i])) continue;
    ++count;
    mean_a += a[i];
    mean_b += b[i];
  }
  mean_a /= count;
  mean_b /= count;
  double aa = 0;
  double ab = 0;
  double bb = 0;
  for (std::size_t i = 0; i < a.size(); ++i) {
    if (std::isnan(a[i] + b[i])) continue;
    aa += (a[i] - mean_a) * (a[i] - mean_a);
    ab += (a[i] - mean_a) * (b[i] - mean_b);
    bb += (b[i] - mean_b) * (b[i] - mean_b);
  }
  return aa > 0 && bb > 0 ? ab / std::sqrt(aa * bb) : NAN;
}

inline std::vector<double> column_of(const Matrix& matrix, std::span<const std::size_t> rows,
                                     std::size_t column) {
  std::vector<double> values;
  values.reserve(rows.size());
  for (const std::size_t row : rows) values.push_back(matrix.row(row).values[column]);
  return values;
}

}  // namespace clotscan::risk
