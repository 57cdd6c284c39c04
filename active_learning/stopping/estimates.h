// What a validation sample says about the whole pool, with 95% intervals.
#pragma once

#include <optional>
#include <span>
#include <vector>

#include "active_learning/learner.h"
#include "active_learning/stopping/validation_sample.h"
#include "models/metrics/estimate.h"

namespace clotscan::active {

struct Validation {
  std::span<const Stratum> strata;       // For each report of the pool, as the sample was drawn.
  std::span<const Predicted> predicted;  // For each report of the pool.
  // The labelled part of the sample, each report once. Never reports that a strategy chose.
  std::span<const Labelled> sample;
  std::size_t class_count = 0;
  std::optional<ClassIndex> negative;  // Such as no_vte. Every other class is positive.
};

// All are unset with an empty sample, and the last three with no negative class.
struct Estimates {
  metrics::Score accuracy;  // A report with no prediction counts as wrong.
  std::vector<metrics::Score> class_shares;
  metrics::Score prevalence;  // The share of reports that are positive.
  metrics::Score positives;   // Their number.
  metrics::Score missed;      // The number of positive reports that are predicted negative.
};

// Each stratum weighs by its size in the pool. One with no labelled report yet widens the interval
// by its whole weight.
Estimates estimate(const Validation& validation);

}  // namespace clotscan::active
