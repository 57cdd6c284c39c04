// Predicts classes and numbers with fitted trees.
#pragma once

#include <cstddef>
#include <mutex>
#include <optional>
#include <span>
#include <utility>
#include <vector>

#include "models/learners/classifier.h"
#include "models/learners/regressor.h"
#include "models/learners/trees/ensemble.h"
#include "models/learners/trees/row_sets.h"

namespace clotscan::learners {

// Gives an ensemble's outputs. Both calls add the same values in the same order.
class TreePredictor {
 public:
  explicit TreePredictor(Ensemble ensemble);

  [[nodiscard]] const Ensemble& ensemble() const { return ensemble_; }
  void predict(Row row, std::span<double> outputs, Scratch& scratch) const;
  void predict_block(const Matrix& matrix, std::span<const std::size_t> rows,
                     std::span<double> outputs, Scratch& scratch) const;

 private:
  [[nodiscard]] bool sets_are_faster(const Matrix& matrix, std::size_t rows) const;
  void finish(std::span<double> sums) const;

  Ensemble ensemble_;
  double splits_ = 0;
  double steps_per_row_ = 0;  // Expected, when it walks every tree.
  mutable std::once_flag planned_;
  mutable std::optional<RowSetPlan> plan_;  // Made for the first block that gains from it.
};

class TreeClassifier final : public Classifier {
 public:
  explicit TreeClassifier(Ensemble ensemble) : predictor_(std::move(ensemble)) {}

  [[nodiscard]] const Ensemble& ensemble() const { return predictor_.ensemble(); }
  [[nodiscard]] std::size_t class_count() const override { return ensemble().bases.size(); }
  [[nodiscard]] std::size_t columns() const override { return ensemble().columns; }

  using Classifier::predict;
  void predict(Row row, std::span<double> probabilities, Scratch& scratch) const override;
  void save(ArchiveWriter& out) const override { ensemble().save(out); }

 private:
  void predict_block(const Matrix& matrix, std::span<const std::size_t> rows,
                     std::span<double> probabilities, Scratch& scratch) const override;

  TreePredictor predictor_;
};

class TreeRegressor final : public Regressor {
 public:
  // The ensemble has one output.
  explicit TreeRegressor(Ensemble ensemble) : predictor_(std::move(ensemble)) {}

  [[nodiscard]] const Ensemble& ensemble() const { return predictor_.ensemble(); }
  [[nodiscard]] std::size_t columns() const override { return ensemble().columns; }

  double predict(Row row, Scratch& scratch) const override;
  [[nodiscard]] std::vector<double> predict(const Matrix& matrix, std::span<const std::size_t> rows,
                                            std::size_t threads) const override;
  void save(ArchiveWriter& out) const override { ensemble().save(out); }

 private:
  TreePredictor predictor_;
};

}  // namespace clotscan::learners
