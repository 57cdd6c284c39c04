// A weighted sum that predicts a number, and linear regression, which fits one.
#pragma once

#include <cstddef>
#include <span>
#include <utility>
#include <vector>

#include "models/learners/regressor.h"

namespace clotscan::learners {

class LinearRegressor final : public Regressor {
 public:
  LinearRegressor(std::vector<double> weights, double intercept)
      : weights_(std::move(weights)), intercept_(intercept) {}
  static LinearRegressor load(ArchiveReader& in);

  [[nodiscard]] std::size_t columns() const override { return weights_.size(); }
  [[nodiscard]] std::span<const double> weights() const { return weights_; }
  [[nodiscard]] double intercept() const { return intercept_; }

  using Regressor::predict;
  double predict(Row row, Scratch& scratch) const override;
  void save(ArchiveWriter& out) const override;

 private:
  std::vector<double> weights_;
  double intercept_;
};

LinearRegressor fit_least_squares(const RegressionExamples& examples);

}  // namespace clotscan::learners
