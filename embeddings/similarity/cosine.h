// The cosine between one row and the rows of a matrix, dense or sparse.
#pragma once

#include <vector>

#include "corpora/matrix.h"

namespace clotscan::embeddings {

// 1 / length, or 0 for a row of zeros: so such a row has a cosine of 0 with every other.
float inverse_length(Row row);

// Immutable, and shared by threads. The matrix must outlive it.
class Cosines {
 public:
  // A row made ready for many comparisons. Reusing one reuses its memory.
  class Query {
   public:
    void assign(Row row, std::size_t columns);

   private:
    friend class Cosines;
    std::vector<float> unit_;  // A value for every column.
    std::vector<std::uint32_t> filled_;
  };

  explicit Cosines(const Matrix& rows);

  // The query must be as wide as the matrix.
  [[nodiscard]] float between(const Query& query, std::size_t row) const;

 private:
  const Matrix& rows_;
  std::vector<float> inverse_lengths_;
};

}  // namespace clotscan::embeddings
