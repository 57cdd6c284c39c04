#include "active_learning/strategies/word_space.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "corpora/rng.h"
#include "embeddings/similarity/neighbours.h"
#include "models/learners/examples.h"

namespace clotscan::active {
namespace {

constexpr std::size_t neighbour_count = 10;
// Past this many wordings a sample is searched, and the rest count as average.
constexpr std::size_t most_searched = 20'000;

}  // namespace

WordSpace::WordSpace(const Pool& pool) : pool_(pool), idf_(hybrid::bucket_count) {
  std::vector<PoolIndex> distinct;
  std::vector<bool> seen(pool.size());
  for (PoolIndex i = 0; i < pool.size(); ++i) {
    if (!pool[i].readable || seen[pool[i].wording]) continue;
    seen[pool[i].wording] = true;
    distinct.push_back(i);
    for (const std::uint32_t word : pool[i].features.words) ++idf_[word];
  }
  for (float& idf : idf_) idf = 1 + std::log(static_cast<float>(distinct.size() + 1) / (idf + 1));
  measure_neighbourhoods(std::move(distinct));
}

Matrix WordSpace::rows(std::span<const PoolIndex> reports) const {
  Matrix matrix = Matrix::sparse(hybrid::bucket_count);
  std::vector<float> values;
  for (const PoolIndex report : reports) {
    const std::vector<std::uint32_t>& words = pool_[report].features.words;
    values.clear();
    for (const std::uint32_t word : words) values.push_back(idf_[word]);
    matrix.append({values, words});
  }
  return matrix;
}

void WordSpace::measure_neighbourhoods(std::vector<PoolIndex> distinct) {
  Rng(0).shuffle(distinct);
  distinct.resize(std::min(distinct.size(), most_searched));
  const Matrix matrix = rows(distinct);
  const auto nearest =
      embeddings::find_neighbours(matrix, learners::all_rows(matrix),
                                  {.count = neighbour_count, .most_exact_pairs = 1'000'000});
  std::vector<float> measured(distinct.size());
  float mean = 0;
  for (std::size_t i = 0; i < distinct.size(); ++i) {
    for (const auto& neighbour : nearest[i]) measured[i] += neighbour.similarity / neighbour_count;
    mean += measured[i] / static_cast<float>(distinct.size());
  }
  neighbourhoods_.assign(pool_.size(), mean);
  for (std::size_t i = 0; i < distinct.size(); ++i) {
    neighbourhoods_[pool_[distinct[i]].wording] = measured[i];
  }
}

}  // namespace clotscan::active
