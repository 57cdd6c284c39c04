// An estimate of SHAP values for any model, from random orders of the columns.
#pragma once

#include <functional>
#include <vector>

#include "models/shap/shap.h"

namespace clotscan::shap {

// The output for each row of the matrix. Threads call it at once.
using Function = std::function<std::vector<double>(const Matrix&)>;

Explanation explain_by_sampling(const Function& function, Rows rows, Rows background,
                                const Options& options);

}  // namespace clotscan::shap
