// The scores of a test that says yes or no. A row is flagged at the threshold and above it.
#pragma once

#include <cstdint>

#include "models/metrics/estimate.h"
#include "models/metrics/predictions.h"

namespace clotscan::metrics {

struct Counts {
  std::uint64_t tn = 0;
  std::uint64_t fn = 0;
  std::uint64_t tp = 0;
  std::uint64_t fp = 0;
};

Counts count_at(const Predictions& predictions, double threshold);

// A ratio is unset if it would divide by 0.
struct ThresholdScores {
  Score accuracy;
  Score sensitivity;
  Score specificity;
  Score ppv;
  Score npv;
  Score f1;
  Score positive_ratio;  // LR+
  Score negative_ratio;  // LR-
  Score odds_ratio;      // Diagnostic: LR+ / LR-
};

// With the intervals of independent rows: docs/metrics.md names them.
ThresholdScores score(const Counts& counts);

// The same if each patient has one row. Otherwise the intervals come from resampling patients.
ThresholdScores score_at(const Predictions& predictions, double threshold,
                         const Resampling& resampling);

}  // namespace clotscan::metrics
