// The labels as corrections to learn, and the ways of learning them that `hybrid` chooses among.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "corpora/splits.h"
#include "models/hybrid/design.h"
#include "models/hybrid/reader_vote.h"
#include "models/hybrid/temperature.h"
#include "models/learners/examples.h"

namespace clotscan::hybrid {

// How far the labels may move a weight: the variance of its prior.
struct Freedom {
  float facts = 0;
  float words = 0;  // Zero leaves the words out.
  // Each refit shares the words' freedom, or without words the facts', out by the squares of their
  // last weights. That finds a decisive few, such as a local abbreviation or "only chronic", from
  // far fewer labels than equal shares do.
  int refits = 0;
};

// How a fit does on the examples held out of it.
struct Trial {
  Temperature temperature;
  int right = 0;
};

class Problem {
 public:
  // `class_weights` must outlive it.
  Problem(std::span<const Example> examples, const ReaderVote& vote,
          std::span<const double> class_weights, std::uint64_t seed);

  [[nodiscard]] Trial cross_validate(Freedom freedom) const;
  // The facts and words of a model that is fitted on every example.
  [[nodiscard]] Parameters fit(Freedom freedom, float scale) const;

 private:
  [[nodiscard]] const Matrix& matrix(Freedom freedom) const;
  [[nodiscard]] WeightTable solve(Freedom freedom, std::span<const std::size_t> rows) const;

  Design design_;
  std::size_t class_count_;
  std::span<const double> class_weights_;
  std::uint64_t seed_;
  std::vector<learners::ClassIndex> labels_;
  std::vector<double> offsets_;
  std::vector<Split> folds_;
};

}  // namespace clotscan::hybrid
