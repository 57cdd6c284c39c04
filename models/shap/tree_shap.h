// Exact SHAP values of trees, where an unknown column sends a row down both sides of a split in the
// shares of the training rows: what the shap package calls tree_path_dependent.
#pragma once

#include <cstddef>
#include <span>

#include "models/learners/trees/ensemble.h"
#include "models/shap/shap.h"

namespace clotscan::shap {

// Explains the sum of the ensemble's outputs, each times its entry in `mix`.
Explanation explain_trees(const learners::Ensemble& ensemble, std::span<const double> mix,
                          Rows rows, std::size_t threads);

}  // namespace clotscan::shap
