// Multinomial logistic regression, which can learn corrections to another model's logits.
#pragma once

#include <span>

#include "models/learners/examples.h"
#include "models/learners/linear_model.h"
#include "models/learners/options.h"

namespace clotscan::learners {

// `offsets` is empty, or has a finite logit for each class, for each row of the matrix in turn.
// They are added to the model's own logits. With offsets, a class that has no example is not ruled
// out; choose an intercept that is not free, or it nearly is.
LinearModel fit_logistic(const Examples& examples, const LogisticOptions& options,
                         std::span<const double> offsets = {});

}  // namespace clotscan::learners
