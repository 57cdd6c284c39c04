// Decision trees and random forests. Every threshold is tried: values are not binned.
#pragma once

#include "models/learners/examples.h"
#include "models/learners/options.h"
#include "models/learners/trees/ensemble.h"

namespace clotscan::learners {

Ensemble fit_trees(const Examples& examples, const TreeOptions& options, Run run);
Ensemble fit_trees(const Examples& examples, const ForestOptions& options, Run run);
Ensemble fit_trees(const RegressionExamples& examples, const TreeOptions& options, Run run);
Ensemble fit_trees(const RegressionExamples& examples, const ForestOptions& options, Run run);

}  // namespace clotscan::learners
