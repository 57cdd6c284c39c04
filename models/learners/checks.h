// Refuses what a learner could only crash on, or answer with nonsense.
#pragma once

#include <cstddef>

#include "corpora/matrix.h"
#include "models/learners/examples.h"
#include "models/learners/options.h"

namespace clotscan::learners {

void check(const Examples& examples);
void check(const RegressionExamples& examples);
void check_nothing_missing(const Examples& examples);
void check_nothing_missing(const RegressionExamples& examples);
// Of a row to predict.
void check_complete(Row row);
void check_width(const Matrix& matrix, std::size_t columns);

void check(const TreeOptions& options);
void check(const ForestOptions& options);
void check(const LinearSvmOptions& options);
void check(const KernelSvmOptions& options);
void check(const SgdOptions& options);
void check(const LogisticOptions& options);
void check(const BoostingOptions& options);
void check(const NeighbourOptions& options);
void check(const NetworkOptions& options);
void check(const KernelSvrOptions& options);

}  // namespace clotscan::learners
