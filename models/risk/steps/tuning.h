// Tunes each of a recipe's learners by cross-validation, and fits and calibrates its best trial.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <span>
#include <vector>

#include "models/risk/steps/estimator.h"
#include "models/risk/steps/selection.h"

namespace clotscan::risk {

struct TunedLearner {
  const Search* search;
  const Trial* trial;
  // Each fold's AUC or R², for the trial that did best on the other folds: a learner gains nothing
  // by having many trials.
  std::vector<double> folds;
  Estimator estimator;
  Link link;
  double threshold = 0;  // For an event, from the risks of held-out rows.

  [[nodiscard]] double mean_score() const;
};

// It points into the recipe.
struct Tuned {
  Selected selected;
  Design design;
  std::vector<TunedLearner> learners;
  std::size_t chosen = 0;

  // A learner's risks or amounts for other rows of the table.
  [[nodiscard]] metrics::Predictions predict(std::size_t learner, const FeatureTable& table,
                                             std::span<const std::size_t> rows,
                                             std::size_t threads) const;
};

// With the truth and the patient of each row, and nothing predicted yet.
metrics::Predictions truth_of(const FeatureTable& table, std::span<const std::size_t> rows);

double choose_threshold(const metrics::Predictions& predictions, const Recipe& recipe);

// How many times tune() calls `on_step`, from any of its threads.
std::size_t tuning_steps(const Recipe& recipe, std::size_t folds);

// It reads no row but `rows`, and every fold selects, prepares and resamples for itself.
Tuned tune(const FeatureTable& table, std::span<const std::size_t> rows, const Recipe& recipe,
           std::size_t folds, learners::Run run, const std::function<void()>& on_step);

}  // namespace clotscan::risk
