// Learning curves: a simulation's scores, averaged over its repeats.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "active_learning/simulation/plan.h"
#include "models/metrics/estimate.h"

namespace clotscan::active {

struct Average {
  // With Student's 95% interval for the mean, cut to 0 and 1.
  metrics::Estimate mean;
  std::optional<double> deviation;  // Unset for one repeat, where the interval means nothing.
};

Average average(std::span<const double> scores);

struct AverageF1 {
  Average micro;
  Average macro;
};

struct Curve {
  std::string learner;
  StrategyKind strategy;
  // For the plan's steps, as far as every repeat came. `auto` ends when only duplicates are left.
  std::vector<AverageF1> points;
};

struct Curves {
  std::vector<Curve> curves;  // Each learner's in turn.
  // What needs no labels, on the same test sets.
  ClassIndex commonest = 0;
  AverageF1 always_commonest;
  std::optional<AverageF1> reader;  // Unset unless the classes are its seven.
};

Curves average_runs(const Plan& plan, std::span<const RunRecord> runs);

}  // namespace clotscan::active
