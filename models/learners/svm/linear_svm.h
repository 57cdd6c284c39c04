// Linear SVMs, solved exactly or by stochastic gradient descent. Both penalise the intercept as
// the weight of a column of ones.
#pragma once

#include "models/learners/examples.h"
#include "models/learners/linear_model.h"
#include "models/learners/options.h"

namespace clotscan::learners {

LinearModel fit_linear_svm(const Examples& examples, const LinearSvmOptions& options, Run run);
LinearModel fit_sgd(const Examples& examples, const SgdOptions& options, Run run);

}  // namespace clotscan::learners
