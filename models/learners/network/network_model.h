// A fitted network: dense layers with ReLU, and a linear model over the last. It needs no LibTorch.
#pragma once

#include <cstddef>
#include <span>
#include <vector>

#include "models/learners/linear_model.h"
#include "models/learners/network/layer.h"
#include "models/neural/kernels/dense.h"

namespace clotscan::learners {

class NetworkModel final : public Classifier {
 public:
  // There is at least one hidden layer.
  NetworkModel(std::vector<Layer> hidden, LinearModel head);
  static NetworkModel load(ArchiveReader& in);

  [[nodiscard]] std::size_t class_count() const override { return head_.class_count(); }
  [[nodiscard]] std::size_t columns() const override { return hidden_.front().inputs(); }

  using Classifier::predict;
  void predict(Row row, std::span<double> probabilities, Scratch& scratch) const override;
  void save(ArchiveWriter& out) const override;

 private:
  void predict_block(const Matrix& matrix, std::span<const std::size_t> rows,
                     std::span<double> probabilities, Scratch& scratch) const override;
  void forward(std::span<const Row> rows, std::span<double> probabilities, Scratch& scratch) const;

  std::vector<Layer> hidden_;
  std::vector<models::neural::Dense> kernels_;  // The same layers, laid out for the products.
  std::size_t stride_ = 0;                      // Room for the widest layer, or for the input.
  LinearModel head_;
};

}  // namespace clotscan::learners
