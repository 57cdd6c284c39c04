// A fitted classifier or regressor behind one face, and the line that calibrates what it says.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <vector>

#include "models/learners/classifier.h"
#include "models/learners/regressor.h"
#include "models/metrics/predictions.h"
#include "models/risk/steps/design.h"
#include "models/shap/shap.h"

namespace clotscan::risk {

class Estimator {
 public:
  // On one thread, where every learner is deterministic: the fits of a search run side by side.
  Estimator(const Design& design, const Trial& trial, std::optional<std::size_t> most_rows,
            std::uint64_t seed);
  static Estimator load(ArchiveReader& in, std::size_t columns);
  void save(ArchiveWriter& out) const;

  [[nodiscard]] Outcome outcome() const { return classifier_ ? Outcome::event : Outcome::amount; }
  [[nodiscard]] bool stores_training_rows() const;

  // For each prepared row: the probability of an event, or a rescaled amount.
  [[nodiscard]] std::vector<double> outputs(const Matrix& rows, std::size_t threads) const;
  [[nodiscard]] shap::Explanation explain(const Matrix& rows, const Matrix& background,
                                          std::size_t threads) const;

 private:
  Estimator() = default;

  std::shared_ptr<const learners::Classifier> classifier_;
  std::shared_ptr<const learners::Regressor> regressor_;
};

// From an estimator's output to a risk or an amount. It never reverses an order.
struct Link {
  Outcome outcome = Outcome::event;
  metrics::Line line;  // For an event, from log-odds to log-odds.
  // Votes and leaves give probabilities of 0 and 1, which are drawn in by this much.
  double softening = 0;
  double lowest = 0;
  double highest = 1;

  // Platt's scaling, fitted to outputs for rows that the estimator had not seen.
  static Link calibrate(const metrics::Predictions& outputs, bool were_balanced);

  double operator()(double output) const;
};

}  // namespace clotscan::risk
