#include "embeddings/weight_table.h"

#include <cmath>

#include "corpora/archive.h"
#include "embeddings/vector_options.h"

namespace clotscan::embeddings {

WeightTable WeightTable::random(std::size_t rows, std::size_t dimensions, Rng rng) {
  WeightTable table(rows, dimensions);
  const float scale = 0x1p-31F / static_cast<float>(dimensions);
  for (std::size_t index = 0; index < rows; ++index) {
    for (float& value : table.row(index)) {
      value = static_cast<float>(static_cast<std::int32_t>(rng())) * scale;
    }
  }
  return table;
}

WeightTable WeightTable::load(ArchiveReader& in, std::size_t rows) {
  const std::size_t dimensions = in.number<std::uint32_t>();
  in.require(dimensions >= 1 && dimensions <= most_dimensions, "vectors of an impossible length");
  in.require(in.count(dimensions * sizeof(float)) == rows, "words without vectors");
  WeightTable table(rows, dimensions);
  for (std::size_t index = 0; index < rows; ++index) {
    for (float& value : table.row(index)) {
      value = in.number<float>();
      in.require(std::isfinite(value), "a weight that is not a number");
    }
  }
  return table;
}

void WeightTable::save(ArchiveWriter& out) const {
  out.number<std::uint32_t>(dimensions_);
  out.number<std::uint64_t>(rows());
  for (std::size_t index = 0; index < rows(); ++index) {
    for (const float value : row(index)) out.number<float>(value);
  }
}

}  // namespace clotscan::embeddings
