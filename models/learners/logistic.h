// Multinomial logistic regression, by Newton's method.
#pragma once

#include "models/learners/examples.h"
#include "models/learners/linear_model.h"
#include "models/learners/options.h"

namespace clotscan::learners {

LinearModel fit_logistic(const Examples& examples, const LogisticOptions& options);

}  // namespace clotscan::learners
