// Everything that one `risk train` run found, for the terminal, --json and --report.
#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "models/metrics/probabilities.h"
#include "models/metrics/ranking.h"
#include "models/metrics/regression.h"
#include "models/metrics/threshold.h"
#include "models/shap/shap.h"

namespace clotscan::risk {

// How a model or a clinical score did on rows that it had not seen. Curves and points are thinned,
// so its size does not grow with the table.
struct RiskPerformance {
  std::size_t rows = 0;
  double threshold = 0;
  metrics::Counts counts;
  metrics::ThresholdScores at_threshold;
  metrics::RankingScores ranking;
  std::vector<metrics::Point> roc;
  std::vector<metrics::Point> precision_recall;
  // The rest is empty for a clinical score, whose points are not probabilities.
  metrics::ProbabilityScores probabilities;
  std::vector<metrics::RiskGroup> calibration;
  std::vector<metrics::NetBenefit> decisions;
};

struct NumberPerformance {
  std::size_t rows = 0;
  metrics::RegressionScores scores;
  std::vector<metrics::Point> points;  // x is predicted, and y true.
};

using Performance = std::variant<RiskPerformance, NumberPerformance>;

// The threshold was chosen on other rows than these.
RiskPerformance assess_risks(const metrics::Predictions& risks, double threshold,
                             const metrics::Resampling& resampling);
RiskPerformance assess_points(const metrics::Predictions& points, double threshold,
                              const metrics::Resampling& resampling);
NumberPerformance assess_numbers(const metrics::Predictions& numbers,
                                 const metrics::Resampling& resampling);

// A learner in the comparison.
struct Candidate {
  std::string name;           // "Random forest"
  std::string settings;       // As tuned: "13 trees, depth 5"
  std::vector<double> folds;  // The AUC or R² of each fold of cross-validation.
  Performance test;
};

// A clinical score in the comparison.
struct Baseline {
  std::string name;  // "IMPROVE"
  std::string note;  // Such as the items that the table lacks.
  // On the test rows that it could score. Unset if those are none, or all of one outcome.
  std::optional<RiskPerformance> test;
  metrics::Score model_auc;  // The chosen model's on those same rows, if they are not all.
};

struct Exclusion {
  std::string reason;  // "the target is missing"
  std::size_t rows = 0;
};

struct LeftOutColumn {
  std::string name;
  std::string reason;  // "over 30% missing"
};

struct SelectionRound {
  std::size_t features = 0;          // How many it began with.
  std::vector<std::string> dropped;  // By its end.
  std::optional<double> score;       // The cross-validated AUC or R² of those that it began with.
};

// A column that the chosen model reads.
struct Feature {
  std::string name;
  std::string unit;
  std::optional<double> vif;  // May be infinite.
};

// The chosen model's SHAP values for some rows. A few hundred are enough, and no more are drawn.
struct Effects {
  shap::Explanation shap;     // A column for each feature.
  std::vector<float> values;  // The features' own, laid out likewise. NaN is missing.
};

// The chosen learner, fitted again on the earlier rows and scored on the later ones.
struct TemporalValidation {
  std::string trained_on;  // "2018 to 2021"
  std::string tested_on;
  std::size_t training_rows = 0;
  Performance test;
};

struct Cohort {
  std::size_t rows = 0;
  std::size_t patients = 0;
  std::optional<std::size_t> events;  // Rows with the outcome. Unset for a number.
};

// One target and the model chosen for it. What does not apply stays empty.
struct Analysis {
  std::string name;                   // Needed if there are several: "12 hours ahead".
  std::vector<Exclusion> exclusions;  // Besides those of the whole run.
  Cohort training;
  Cohort test;
  std::string selection_rule;  // A sentence on how the rounds drop features.
  std::vector<SelectionRound> selection;
  std::vector<Feature> features;
  std::vector<double> correlations;   // Pearson's, features x features. NaN is undefined.
  std::vector<Candidate> candidates;  // At least one.
  std::size_t chosen = 0;
  std::string threshold_rule;  // "Youden's index", or "sensitivity 0.80"
  std::vector<Baseline> baselines;
  Effects effects;
  std::optional<TemporalValidation> temporal;
};

// Stays by whether imaging, and whether their codes, say that a clot arose in them.
struct Definitions {
  std::size_t both = 0;
  std::size_t imaging_only = 0;
  std::size_t codes_only = 0;
  std::size_t neither = 0;
  // Those that have no code of any kind are in none of the four.
  std::size_t uncoded = 0;
  std::size_t uncoded_with_clot = 0;
};

// It holds no ID, and nothing that links one value of a patient to another once it is written.
struct Assessment {
  std::string recipe;  // "blood", "warning" or "improvement"
  std::string table;   // The file's name, without its folder.
  std::string target;
  std::size_t rows_read = 0;
  std::vector<Exclusion> exclusions;
  std::vector<LeftOutColumn> left_out;
  std::optional<Definitions> definitions;  // Where imaging gave the outcome.
  std::vector<Analysis> analyses;  // At least one. The first gives the JSON's top-level scores.
  std::vector<std::string> notes;  // Whole sentences: methods, warnings and limits.
};

std::string to_text(const Assessment& assessment);

// For --json: scores and tables, with no curve and no row's value. docs/metrics.md has its fields.
std::string to_json(const Assessment& assessment);

// For web::write_report_page: the same, with what the charts draw.
std::string to_report_json(const Assessment& assessment);

}  // namespace clotscan::risk
