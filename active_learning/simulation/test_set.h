// The reports that a repeat is scored on.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "active_learning/learner.h"
#include "active_learning/simulation/experiment.h"
#include "models/metrics/confusion_matrix.h"

namespace clotscan::active {

class TestSet {
 public:
  // There is at least one report. One that cannot be read is an error for every model.
  TestSet(const Pool& pool, std::span<const Labelled> reports,
          const std::vector<std::string>& classes);

  [[nodiscard]] F1 score(const Model& model) const;
  // Of an answer for each readable report.
  [[nodiscard]] F1 score(std::span<const ClassIndex> answers) const;
  [[nodiscard]] std::span<const PoolIndex> readable() const { return readable_; }

 private:
  std::vector<PoolIndex> readable_;
  std::vector<ClassIndex> truths_;  // Of those.
  metrics::ConfusionMatrix unreadable_;
};

}  // namespace clotscan::active
