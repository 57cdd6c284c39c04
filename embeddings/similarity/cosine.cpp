#include "embeddings/similarity/cosine.h"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "embeddings/row_kernels.h"

namespace clotscan::embeddings {

float inverse_length(Row row) {
  const float squares = dot(row.values, row.values);
  return squares > 0 ? 1 / std::sqrt(squares) : 0;
}

void Cosines::Query::assign(Row row, std::size_t columns) {
  for (const std::uint32_t column : filled_) unit_[column] = 0;
  unit_.resize(columns);
  filled_.assign(row.columns.begin(), row.columns.end());
  if (filled_.empty()) {
    filled_.resize(row.values.size());
    std::iota(filled_.begin(), filled_.end(), 0);
  }
  const float scale = inverse_length(row);
  for (std::size_t i = 0; i < filled_.size(); ++i) unit_[filled_[i]] = row.values[i] * scale;
}

Cosines::Cosines(const Matrix& rows) : rows_(rows) {
  for (std::size_t row = 0; row < rows.rows(); ++row) {
    inverse_lengths_.push_back(inverse_length(rows.row(row)));
  }
}

float Cosines::between(const Query& query, std::size_t row) const {
  const Row other = rows_.row(row);
  const float product =
      rows_.is_sparse()
          ? std::transform_reduce(
                other.values.begin(), other.values.end(), other.columns.begin(), 0.0F, std::plus(),
                [&](float value, std::uint32_t column) { return value * query.unit_[column]; })
          : dot(other.values, query.unit_);
  return std::clamp(product * inverse_lengths_[row], -1.0F, 1.0F);
}

}  // namespace clotscan::embeddings
