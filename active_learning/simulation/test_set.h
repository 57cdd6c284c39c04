// The reports that a repeat is scored on.
#pragma once

#include <span>
#include <vector>

#include "active_learning/learner.h"
#include "active_learning/simulation/experiment.h"

namespace clotscan::active {

class TestSet {
 public:
  // There is at least one report. One that cannot be read is an error for every model.
  TestSet(const Pool& pool, std::span<const Labelled> reports, std::size_t class_count);

  [[nodiscard]] F1 score(const Model& model) const;
  // Of an answer for each readable report.
  [[nodiscard]] F1 score(std::span<const ClassIndex> answers) const;
  [[nodiscard]] std::span<const PoolIndex> readable() const { return readable_; }

 private:
  std::vector<PoolIndex> readable_;
  std::vector<ClassIndex> truths_;  // Of those.
  std::vector<double> class_sizes_;
};

}  // namespace clotscan::active
