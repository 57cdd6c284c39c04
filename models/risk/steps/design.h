// Training rows as the learners get them: prepared, and resampled if the recipe says so.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "corpora/rng.h"
#include "corpora/splits.h"
#include "models/learners/examples.h"
#include "models/metrics/probabilities.h"
#include "models/risk/steps/preparation.h"

namespace clotscan::risk {

// Both divide some of a table's rows by patient, with like targets on each side. Their results are
// places in `rows`.
std::vector<Split> folds_of(const FeatureTable& table, std::span<const std::size_t> rows,
                            std::size_t folds, Rng rng);
Split split_of(const FeatureTable& table, std::span<const std::size_t> rows, double test_share,
               Rng rng);

std::vector<std::size_t> at_places(std::span<const std::size_t> items,
                                   std::span<const std::size_t> places);

// Nothing in it depends on a row of the table that is not among `rows`.
struct Design {
  Design(const FeatureTable& table, std::span<const std::size_t> rows,
         std::vector<std::size_t> columns, const Recipe& recipe, std::uint64_t seed);

  // Other rows of the table, prepared likewise.
  [[nodiscard]] Matrix prepare(const FeatureTable& table, std::span<const std::size_t> rows) const;

  std::vector<std::size_t> features;  // The table's column for each input.
  std::vector<std::size_t> sources;   // The table's row for each real row of `matrix`.
  Preparation preparation;
  Matrix matrix;  // The real rows in random order, and then the synthetic ones.
  std::vector<learners::ClassIndex> classes;
  std::vector<double> amounts;  // Rescaled, so that one range of settings suits any target.
  metrics::Line to_target;      // Undoes that.

  // The rows to learn from. Any first part of them is a fair sample, and balanced if they are.
  std::vector<std::size_t> examples;
  // For a learner that stops early: the real rows of a fifth of the patients, and the examples
  // that owe nothing to those.
  std::vector<std::size_t> validation;
  std::vector<std::size_t> examples_beside_validation;
};

}  // namespace clotscan::risk
