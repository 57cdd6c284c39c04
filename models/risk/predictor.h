// A fitted pipeline for one outcome: from a row of features to a risk or an amount, with reasons.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "corpora/archive.h"
#include "models/risk/feature_table.h"
#include "models/risk/recipe.h"

namespace clotscan::risk {

// A feature that the model needs, and how it lay in the training rows.
struct Input {
  FeatureInfo feature;
  float low = 0;  // The 1st centile.
  float median = 0;
  float high = 0;  // The 99th.
  // Past these, a value is so far from all that the model has seen that it gives no result.
  float lowest = 0;
  float highest = 0;
  float weight = 0;  // Its share of the mean absolute SHAP values.
};

enum class Doubt : std::uint8_t { none, mostly_missing, out_of_range };

struct Prediction {
  double value = 0;  // A calibrated probability, or an amount. NaN if there is a doubt.
  Doubt doubt = Doubt::none;
  std::size_t doubted_input = 0;  // The one that is out of range.
  // If asked for, each input's SHAP value on the scale of `value`: they add up to value - base().
  std::vector<double> pushes;
};

// One feature's part in a prediction.
struct Reason {
  std::string name;
  std::optional<std::string> value;  // As value_text gives it. Unset if it is missing.
  std::string unit;
  double push = 0;

  bool operator==(const Reason&) const = default;
};

// "Age 81 (+0.12); D-dimer missing (-0.03)".
std::string to_text(std::span<const Reason> reasons);

struct PredictOptions {
  bool explain = false;
  std::size_t threads = 1;
};

// "81", "yes", a category, or "missing".
std::string value_text(const FeatureInfo& feature, float value);
Reason reason_of(const FeatureInfo& feature, float value, double push);

struct Fitted;

// Immutable, cheap to copy, and shared by threads. A row's result does not depend on other rows.
class Predictor {
 public:
  explicit Predictor(std::shared_ptr<const Fitted> fitted);
  static Predictor load(ArchiveReader& in);
  void save(ArchiveWriter& out) const;

  [[nodiscard]] Outcome outcome() const;
  [[nodiscard]] const std::string& target() const;
  [[nodiscard]] const std::string& learner() const;
  [[nodiscard]] const std::vector<Input>& inputs() const;
  // A risk from here up is high. Unset for an amount.
  [[nodiscard]] std::optional<double> threshold() const;
  // The prediction before any feature has pushed it.
  [[nodiscard]] double base() const;
  // Whether its file holds patients' values, as those of kNN, kernel SVMs and kNN imputation do.
  [[nodiscard]] bool stores_training_rows() const;

  // The table's columns in the order of inputs(), found by name. One that is absent is an
  // InputError. Units and levels must be the inputs' own.
  [[nodiscard]] Matrix arrange(const FeatureTable& table) const;
  // `rows` has a column for each of inputs().
  [[nodiscard]] std::vector<Prediction> predict(const Matrix& rows, PredictOptions options) const;

  // The largest pushes of an explained prediction.
  [[nodiscard]] std::vector<Reason> largest_pushes(Row row, const Prediction& prediction,
                                                   std::size_t most) const;
  [[nodiscard]] std::string reasons(Row row, const Prediction& prediction, std::size_t most) const {
    return to_text(largest_pushes(row, prediction, most));
  }
  // Why there is no value, such as "HGB is far outside the training range". Empty if there is one.
  [[nodiscard]] std::string doubt(const Prediction& prediction) const;

 private:
  std::shared_ptr<const Fitted> fitted_;
};

}  // namespace clotscan::risk
