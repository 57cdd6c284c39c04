// What every SVM shares: one margin for each class against the rest, and probabilities from them.
#pragma once

#include <cstdint>
#include <vector>

#include "corpora/rng.h"
#include "models/learners/examples.h"
#include "models/learners/linear_model.h"
#include "models/learners/options.h"

namespace clotscan::learners {

// A weight for each of the solver's features, and then the intercept.
using Hyperplane = std::vector<double>;

// A plane that serves only to fit the scale of the probabilities may be rough.
enum class Precision : std::uint8_t { full, rough };

class MarginSolver {
 public:
  virtual ~MarginSolver() = default;

  [[nodiscard]] virtual std::size_t features() const = 0;
  // The examples are some of those being fitted, and at least one is on each side.
  virtual Hyperplane separate(const Examples& examples, ClassIndex positive, Precision precision,
                              Rng& rng) const = 0;
  // For a row of the examples' matrix.
  [[nodiscard]] virtual double margin(const Hyperplane& plane, std::size_t row) const = 0;
};

// The model's logits are the margins times one scale, so the widest margin is the likeliest class.
// The scale is fitted to the margins that rows get when they are held out.
LinearModel fit_margins(const Examples& examples, const MarginSolver& solver, Run run);

}  // namespace clotscan::learners
