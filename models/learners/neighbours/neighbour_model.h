// k nearest neighbours: a class's probability is its share of their weight.
#pragma once

#include <cstddef>
#include <span>
#include <vector>

#include "models/learners/classifier.h"
#include "models/learners/neighbours/search.h"

namespace clotscan::learners {

class NeighbourModel final : public Classifier {
 public:
  // Checks the examples and the options.
  static NeighbourModel fit(const Examples& examples, const NeighbourOptions& options);
  static NeighbourModel load(ArchiveReader& in);

  [[nodiscard]] std::size_t class_count() const override { return class_weights_.size(); }
  [[nodiscard]] std::size_t columns() const override { return search_.columns(); }
  [[nodiscard]] bool stores_training_rows() const override { return true; }

  using Classifier::predict;
  void predict(Row row, std::span<double> probabilities, Scratch& scratch) const override;
  void save(ArchiveWriter& out) const override;

 private:
  NeighbourModel(const Examples& examples, const NeighbourOptions& options);

  std::size_t k_;
  NeighbourSearch search_;
  std::vector<ClassIndex> classes_;  // Of each row of the search.
  std::vector<double> class_weights_;
};

}  // namespace clotscan::learners
