// The SVM and support vector regression with the RBF kernel, which libsvm solves.
#pragma once

#include "models/learners/examples.h"
#include "models/learners/options.h"
#include "models/learners/svm/kernel_model.h"

namespace clotscan::learners {

KernelModel fit_kernel_svm(const Examples& examples, const KernelSvmOptions& options, Run run);
// For two classes, both with examples, and no weights. Its margin stands as the log-odds.
KernelModel fit_uncalibrated_kernel_svm(const Examples& examples, const KernelSvmOptions& options);
KernelRegressor fit_kernel_svr(const RegressionExamples& examples, const KernelSvrOptions& options,
                               Run run);

}  // namespace clotscan::learners
