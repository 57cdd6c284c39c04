// The model that logistic regression and the linear SVMs give: a softmax over weighted sums.
#pragma once

#include <cstddef>
#include <span>
#include <vector>

#include "models/learners/classifier.h"

namespace clotscan::learners {

class LinearModel final : public Classifier {
 public:
  // `weights` has one for each class, column after column. An intercept may be `ruled_out`.
  LinearModel(std::vector<float> weights, std::vector<double> intercepts);
  // Reads what save() wrote.
  static LinearModel load(ArchiveReader& in);

  [[nodiscard]] std::size_t class_count() const override { return intercepts_.size(); }
  [[nodiscard]] std::size_t columns() const override { return weights_.size() / class_count(); }
  [[nodiscard]] std::span<const double> intercepts() const { return intercepts_; }
  // One for each class.
  [[nodiscard]] std::span<const float> weights(std::size_t column) const {
    return std::span(weights_).subspan(column * class_count(), class_count());
  }

  using Classifier::predict;
  void predict(Row row, std::span<double> probabilities, Scratch& scratch) const override;
  void save(ArchiveWriter& out) const override;

 private:
  std::vector<float> weights_;
  std::vector<double> intercepts_;
};

}  // namespace clotscan::learners
