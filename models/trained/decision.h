// Turns a model's probabilities and the reader's findings into one consistent prediction.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "models/report_classifier.h"

namespace clotscan::models {

// A class less probable than this is flagged for review.
inline constexpr double sure_enough = 0.7;
// So is one that differs from the reader's, up to this.
inline constexpr double sure_enough_to_overrule = 0.9;

class Decider {
 public:
  // `classes` must outlive the decider and its predictions.
  explicit Decider(std::span<const std::string> classes);

  // Completes a prediction that holds a reading with a label.
  void decide(std::span<const double> probabilities, Prediction& prediction) const;

 private:
  std::span<const std::string> classes_;
  std::vector<std::optional<Label>> meanings_;  // Unset for a class of the site's own.
};

}  // namespace clotscan::models
