// Linear models over a row's RBF kernels with some of the training rows.
#pragma once

#include <optional>
#include <span>
#include <vector>

#include "models/learners/linear_model.h"
#include "models/learners/linear_regressor.h"
#include "models/learners/neighbours/search.h"

namespace clotscan::learners {

// exp(-gamma x squared distance), from two rows' squared norms and their product.
double rbf(double gamma, double first_norm, double second_norm, double product);

class RbfKernels {
 public:
  RbfKernels(Matrix centres, double gamma);
  static RbfKernels load(ArchiveReader& in);
  void save(ArchiveWriter& out) const;

  [[nodiscard]] const Matrix& centres() const { return centres_; }
  [[nodiscard]] double gamma() const { return gamma_; }
  // The kernel with each centre. The result lies in `scratch`.
  Row transform(Row row, Scratch& scratch) const;

 private:
  Matrix centres_;
  double gamma_;
  // Narrow centres are measured side by side, and others one at a time by their norms.
  std::optional<NeighbourSearch> search_;
  std::vector<double> squared_norms_;
};

class KernelModel final : public Classifier {
 public:
  KernelModel(RbfKernels kernels, LinearModel linear);
  static KernelModel load(ArchiveReader& in);

  [[nodiscard]] std::size_t class_count() const override { return linear_.class_count(); }
  [[nodiscard]] std::size_t columns() const override { return kernels_.centres().columns(); }
  [[nodiscard]] bool stores_training_rows() const override { return true; }

  using Classifier::predict;
  void predict(Row row, std::span<double> probabilities, Scratch& scratch) const override;
  void save(ArchiveWriter& out) const override;

 private:
  RbfKernels kernels_;
  LinearModel linear_;
};

class KernelRegressor final : public Regressor {
 public:
  KernelRegressor(RbfKernels kernels, LinearRegressor linear);
  static KernelRegressor load(ArchiveReader& in);

  [[nodiscard]] std::size_t columns() const override { return kernels_.centres().columns(); }
  [[nodiscard]] bool stores_training_rows() const override { return true; }

  using Regressor::predict;
  double predict(Row row, Scratch& scratch) const override;
  void save(ArchiveWriter& out) const override;

 private:
  RbfKernels kernels_;
  LinearRegressor linear_;
};

}  // namespace clotscan::learners
