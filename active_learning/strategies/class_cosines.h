// Each report's mean cosine to the labelled reports, kept up to date as labels come, change and go.
#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <vector>

#include "active_learning/pool.h"
#include "embeddings/similarity/cosine.h"

namespace clotscan::active {

class ClassCosines {
 public:
  // `rows` has one for each report of the pool.
  ClassCosines(std::shared_ptr<const Matrix> rows, std::size_t class_count);

  // Takes all the labels, and works only on those that differ from the last call's: one pass over
  // the rows for each. The result is exactly that of a fresh start.
  void update(std::span<const Labelled> labels);

  // To every labelled report. 0 with none.
  [[nodiscard]] double mean(PoolIndex report) const;
  // The mean to each class's reports, scaled to sum to 1. A class with no report, or a mean below
  // 0, gets 0. A report that is like no class gets equal shares.
  void shares(PoolIndex report, std::span<double> out) const;

 private:
  void add(Labelled given, int sign);

  std::shared_ptr<const Matrix> rows_;
  embeddings::Cosines cosines_;
  embeddings::Cosines::Query query_;
  std::vector<Labelled> labels_;  // Sorted.
  std::vector<std::int64_t> counts_;
  // For each report, one for each class. In fixed point, so that taking away undoes adding.
  std::vector<std::int64_t> sums_;
};

}  // namespace clotscan::active
