// Scores a way of training as the study's table does: on all classes, on the positives alone, and
// by its speed.
#pragma once

#include <optional>

#include "models/metrics/estimate.h"
#include "models/trained/training.h"

namespace clotscan::models {

struct Standing {
  metrics::Score micro_f1;
  metrics::Score macro_f1;
  double seconds_per_report = 0;  // One at a time on one thread, from text to class.
};

// The folds depend on the reports and the seed alone, so they are the same for every learner.
// Unset if the labelled reports cannot be split.
std::optional<Standing> standing_of(const Training& training, std::size_t folds,
                                    const std::function<void(std::size_t fold)>& on_fold);

}  // namespace clotscan::models
