// How alike a pool's reports are in their words, from the features that the pool already holds.
#pragma once

#include <span>
#include <vector>

#include "active_learning/pool.h"
#include "corpora/matrix.h"

namespace clotscan::active {

class WordSpace {
 public:
  // `pool` must outlive it.
  explicit WordSpace(const Pool& pool);

  // A sparse row for each report: the IDF of each word that it has, in no order.
  [[nodiscard]] Matrix rows(std::span<const PoolIndex> reports) const;
  // Its mean cosine to its nearest other wordings.
  [[nodiscard]] double neighbourhood(PoolIndex report) const {
    return neighbourhoods_[pool_[report].wording];
  }

 private:
  void measure_neighbourhoods(std::vector<PoolIndex> distinct);

  const Pool& pool_;
  std::vector<float> idf_;
  std::vector<float> neighbourhoods_;  // By wording.
};

}  // namespace clotscan::active
