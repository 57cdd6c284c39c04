// Runs libsvm, for classes and for numbers.
#pragma once

#include <svm.h>

#include <cstddef>
#include <optional>
#include <span>
#include <vector>

#include "models/learners/svm/kernel_model.h"
#include "models/learners/svm/margins.h"

namespace clotscan::learners {

// Some rows of a matrix as libsvm reads them. A place is a position among those rows.
class LibsvmRows {
 public:
  LibsvmRows(const Matrix& matrix, std::span<const std::size_t> rows, std::optional<double> gamma,
             std::size_t threads);

  [[nodiscard]] const RbfKernels& kernels() const { return kernels_; }
  [[nodiscard]] std::size_t size() const { return nodes_.size(); }

  // Solves for the rows at `places`, which have a target each: for classes, 1 or -1. `task` names
  // the type and its costs. The plane has a weight for the kernel with each of all the rows.
  [[nodiscard]] Hyperplane solve(std::span<const std::size_t> places, std::vector<double> targets,
                                 svm_parameter task) const;
  [[nodiscard]] double margin(const Hyperplane& plane, std::size_t place) const;

 private:
  [[nodiscard]] bool is_tabulated() const;

  RbfKernels kernels_;
  std::vector<std::vector<svm_node>> nodes_;  // Each row's kernels, or else its values.
};

}  // namespace clotscan::learners
