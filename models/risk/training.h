// Runs a recipe on a table: sets test patients aside, tunes by cross-validation on the rest, fits,
// calibrates, and then looks at the test rows once.
#pragma once

#include <cstddef>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "models/learners/options.h"
#include "models/risk/assessment.h"
#include "models/risk/feature_table.h"
#include "models/risk/recipe.h"
#include "models/risk/risk_model.h"

namespace clotscan::risk {

// Patients with the event and without it that training needs, and patients for an amount.
inline constexpr std::size_t fewest_of_a_class = 15;
inline constexpr std::size_t fewest_patients = 40;

struct TrainingOptions {
  std::size_t folds = 5;
  double test_share = 0.2;
  // The share with the event where the model will be used. Unset: as in the table.
  std::optional<double> prevalence;
  // With years, a second model learns from the years before this one and is tested on the rest.
  // Unset: the last years that hold about a third of the rows.
  std::optional<int> later_from;
  learners::Run run;
  // Called by one thread at a time.
  std::function<void(std::size_t done, std::size_t total)> on_progress;
};

struct Trained {
  Predictor predictor;
  Assessment assessment;

  [[nodiscard]] ModelPart part(std::string name = {}) const;
};

// A table that is too small, or has too few events, is an InputError. The same seed gives the same
// result on any number of threads.
Trained train(const FeatureTable& table, const Recipe& recipe, const TrainingOptions& options);

// One predictor to train: a recipe has one, or one for each horizon.
struct Job {
  std::string name;
  FeatureTable table;
  Recipe recipe;
};

struct Plan {
  std::vector<Job> jobs;  // At least one.
  std::string settings;   // For RiskModel::settings.
};

struct TrainedModel {
  RiskModel model;  // It is demo_only if a table is invented.
  Assessment assessment;
};

// The assessment has a named analysis for each job. What they do not share bears the name.
TrainedModel train(const Plan& plan, const TrainingOptions& options);

}  // namespace clotscan::risk
