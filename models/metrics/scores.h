// The scores of a classifier. An example with no prediction is an error in every one of them.
// Proportions have Wilson intervals; F1 scores have percentile bootstrap intervals.
#pragma once

#include <cstddef>
#include <vector>

#include "corpora/rng.h"
#include "models/metrics/confusion_matrix.h"
#include "models/metrics/estimate.h"

namespace clotscan::metrics {

struct ClassScores {
  Score precision;
  Score recall;
  Score f1;
};

struct Scores {
  Score accuracy;  // Equal to micro-F1.
  Score macro_f1;  // The mean over the classes that occur among the true labels.
  Score weighted_f1;
  std::vector<ClassScores> classes;  // In the matrix's order.
};

Scores score(const ConfusionMatrix& matrix, Rng& rng);

// The values alone, without the cost of resampling. The matrix holds at least one example.
double accuracy(const ConfusionMatrix& matrix);
double macro_f1(const ConfusionMatrix& matrix);

// Telling one class, the negative, from all the others together.
struct DetectionScores {
  Score sensitivity;
  Score specificity;
  Score ppv;
};

DetectionScores score_detection(const ConfusionMatrix& matrix, std::size_t negative);

}  // namespace clotscan::metrics
