// A trained early-warning model: a risk for any stay at any moment, with its reasons.
#pragma once

#include <cstddef>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "models/risk/risk_model.h"
#include "models/risk/warning/hourly_features.h"
#include "models/risk/warning/prediction_times.h"

namespace clotscan::risk::warning {

// What RiskModel::settings holds, so that scoring builds the features as training did.
struct ModelSettings {
  std::string drug_rules;       // The content of the file.
  std::vector<Layout> layouts;  // One for each of the model's parts.

  [[nodiscard]] std::string save() const;
  // An InputError if the model is of another recipe, or damaged.
  static ModelSettings of(const RiskModel& model);

  // Whether any part has a signal of this role.
  [[nodiscard]] bool uses(Role role) const;
};

// There is no risk if signals with more of the model's weight than this have no value at all.
inline constexpr float most_absent_weight = 0.5;

// The sickest patient is not to go without a risk. A value with a unit is a possible one in that
// unit, and to trees all values past the end of the training range are alike.
void bound(std::span<const Input> inputs, std::span<float> values);

// What one part of the model says of one stay at one moment.
struct Warning {
  std::optional<double> risk;
  bool high = false;
  std::string reasons;              // The largest pushes or, without a risk, why there is none.
  std::optional<Elapsed> data_age;  // Of the latest measurement.
  std::vector<Reason> pushes;       // Those of `reasons`.
  float absent_weight = 0;          // The model's share on vital signs and labs that have no value,
  std::vector<std::string> absent;  // and with reasons their names, the weightiest first.
};

// Immutable, so threads share one. The model and the finished charts must outlive it.
class Scorer {
 public:
  Scorer(const RiskModel& model, const Charts& charts);

  // With up to `reasons` reasons each. A result depends on no other sample.
  [[nodiscard]] std::vector<Warning> score(std::size_t part, std::span<const Sample> samples,
                                           std::size_t reasons) const;

  // For a whole export, before it is scored. An InputError if it lacks most of what the model goes
  // by, or has a measurement on another scale. Otherwise notes on what it lacks.
  [[nodiscard]] std::vector<std::string> check_charts() const;

 private:
  // A vital sign or a lab that the predictor goes by.
  struct Measured {
    std::string name;
    std::size_t column;  // Its first among the features, which is its value now.
    float weight;
  };

  struct Part {
    const Predictor* predictor;
    HourlyFeatures features;
    std::vector<std::size_t> columns;  // Among the features, for each of the predictor's inputs.
    std::vector<std::string> signals;  // Likewise, the name of its signal. Empty for a drug.
    std::vector<Measured> measured;    // The weightiest first.
  };

  const Charts& charts_;
  std::vector<Part> parts_;
};

// The hour of the discharge, or else of the latest reading. At least 1, so that every stay has one.
int last_hour(const Stay& stay, const Chart& chart);

struct HourlyScoring {
  std::string output = "-";
  std::string format;  // As --format.
  std::size_t reasons = 3;
  bool latest = false;  // Only the last hour of each stay.
  std::size_t threads = 1;
};

// Writes a row for each hour of each stay, up to its discharge or else its latest reading.
void write_hourly_risks(const RiskModel& model, const Charts& charts, const HourlyScoring& scoring);

}  // namespace clotscan::risk::warning
