// Fits corrections to given logits by multinomial logistic regression, quickly and roughly.
//
// This is the problem of learners::fit_logistic, with no intercept and a `c` for each column. A
// step costs one row and not the whole vocabulary, and rows that are already right cost no step,
// which is what lets `hybrid` cross-validate itself after every new label.
#pragma once

#include <span>

#include "corpora/rng.h"
#include "models/hybrid/weight_table.h"
#include "models/learners/examples.h"

namespace clotscan::hybrid {

// The matrix is sparse. `offsets` has a logit for each class, for each of its rows in turn.
// `variances` has that of each column's Gaussian prior. It stops when no probability is off by more
// than `tolerance`, or after 40 passes.
WeightTable fit_corrections(const learners::Examples& examples, std::span<const double> offsets,
                            std::span<const float> variances, Rng rng, double tolerance = 0.01);

// Sets `logits` to the row's offsets plus its corrections.
void corrected_logits(const WeightTable& weights, Row row, std::span<const double> offsets,
                      std::span<double> logits);

}  // namespace clotscan::hybrid
