// Compares a classifier's predictions with the right answers.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "corpora/report.h"
#include "models/evaluation/answer.h"
#include "models/metrics/calibration.h"
#include "models/metrics/confusion_matrix.h"
#include "models/metrics/scores.h"
#include "models/report_classifier.h"

namespace clotscan::models {

// A report in full, for a page that shows an error in its context.
struct ShownReport {
  std::string text;
  nlp::Reading reading;
};

struct Mistake {
  std::string report_id;
  std::string label;
  std::string predicted;  // Empty when the text could not be read.
  std::string review_reason;
  std::string evidence;
  std::optional<double> probability;
  std::optional<ShownReport> shown;
};

using metrics::NamedScore;

struct Evaluation {
  ClassifierInfo classifier;
  metrics::ConfusionMatrix matrix;
  std::uint64_t unlabelled = 0;  // Reports that are in no score.
  std::size_t folds = 0;         // Of a cross-validation.
  std::vector<NamedScore> scores;
  std::vector<metrics::ClassScores> class_scores;
  metrics::Calibration calibration;
  std::vector<Mistake> mistakes;
};

class Evaluator {
 public:
  // The first `texts_kept` mistakes keep their report.
  explicit Evaluator(const ClassifierInfo& classifier, std::size_t texts_kept = 0);

  void add(const Report& report, const Answer& answer, const Prediction& prediction);
  // `seed` draws the bootstrap's resamples.
  [[nodiscard]] Evaluation finish(std::uint64_t seed) &&;

 private:
  [[nodiscard]] std::optional<std::size_t> place_of(std::string_view label) const;

  Evaluation result_;
  std::size_t texts_kept_;
  std::optional<std::size_t> negative_;  // Unset when no_vte is not one of the classes.
  metrics::Proportion right_side_;
  metrics::Proportion right_acuity_;
  metrics::Proportion flagged_when_needed_;
  metrics::Proportion flagged_otherwise_;
};

// An aligned plain-text report.
std::string to_text(const Evaluation& evaluation);
// One JSON object (see docs/commands.md).
std::string to_json(const Evaluation& evaluation);
// The same for the HTML page. An error that kept its report also has `text`, `findings` as
// `classify` writes them, and `evidence_span`: null, or `start` and `end` in code points.
std::string to_page_json(const Evaluation& evaluation);

}  // namespace clotscan::models
