// Runs XGBoost, which is loaded at the first call.
#pragma once

#include <string>
#include <vector>

#include "corpora/matrix.h"
#include "models/learners/options.h"

namespace clotscan::learners {

struct BoostingProblem {
  const char* objective;      // In XGBoost's words.
  std::vector<float> starts;  // Each output's value before the first tree.
  std::vector<float> labels;  // For each row.
  std::vector<float> weights;
  std::size_t validation_rows = 0;  // The last rows, which only say when to stop.
};

// Returns the model in XGBoost's JSON.
std::string run_xgboost(const Matrix& rows, const BoostingProblem& problem,
                        const BoostingOptions& options, Run run);

}  // namespace clotscan::learners
