// A recipe chooses among the shared steps: impute, scale, select, resample, tune and calibrate.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "models/learners/options.h"

namespace clotscan::risk {

enum class Outcome : std::uint8_t { event, amount };
// With `none`, every learner must take missing values, as trees do.
enum class Imputation : std::uint8_t { none, median, neighbours };
enum class Scaling : std::uint8_t { none, z_score, min_max };
enum class Selection : std::uint8_t { none, shap_rounds, elimination };

// One point of a search. An event takes LearnerOptions, and an amount RegressorOptions.
struct Trial {
  std::string settings;  // For people: "depth 4, rate 0.06".
  std::variant<learners::LearnerOptions, learners::RegressorOptions> options;
};

struct Search {
  std::string learner;  // "Random forest"
  std::vector<Trial> trials;
  // For a learner whose time grows faster than its rows: it learns from a sample of this many.
  std::optional<std::size_t> most_rows;
  std::string key;  // What --learner calls it.
};

struct Recipe {
  std::string name;
  Outcome outcome = Outcome::event;
  double most_missing = 1;  // A column is dropped where a larger share of training rows lacks it.
  Imputation imputation = Imputation::none;
  Scaling scaling = Scaling::none;
  Selection selection = Selection::none;
  bool smote = false;
  std::vector<Search> searches;  // A tie goes to the earlier trial.
  // The threshold, for the model and the baselines, reaches this sensitivity. Unset: Youden's.
  std::optional<double> sensitivity;
  // If set, it is raised as far as it takes to reach this specificity too.
  std::optional<double> least_specificity;
  // Scoring gives no result for a row whose missing features carry more of the model's weight.
  double most_missing_weight = 0.5;
};

// The seed draws the trials of the random searches.
Recipe blood_recipe(std::uint64_t seed);
Recipe improvement_recipe(std::uint64_t seed);
// XGBoost with the study's settings for the horizon, and a grid around them.
Recipe warning_recipe(int horizon_hours);

// Drops the searches whose keys are not given, unless none is. An unknown key is a UsageError.
void keep_learners(Recipe& recipe, const std::vector<std::string>& keys);

}  // namespace clotscan::risk
