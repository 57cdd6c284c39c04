// Gradient boosting. XGBoost grows the trees; predicting needs only the ensemble.
#pragma once

#include "models/learners/examples.h"
#include "models/learners/options.h"
#include "models/learners/trees/ensemble.h"

namespace clotscan::learners {

Ensemble fit_trees(const Examples& examples, const BoostingOptions& options, Run run);
Ensemble fit_trees(const RegressionExamples& examples, const BoostingOptions& options, Run run);

}  // namespace clotscan::learners
