// Trains a neural scorer on labels, or on a teacher's probabilities. Only this loads LibTorch.
#pragma once

#include <memory>
#include <optional>
#include <span>

#include "corpora/report.h"
#include "models/learners/options.h"
#include "models/neural/training/method.h"
#include "models/neural/training/watch.h"
#include "models/scorer.h"

namespace clotscan::models::neural {

struct Lessons {
  std::span<const Report> reports;        // Their labels are not read.
  std::span<const std::uint32_t> groups;  // One for each report, from link_reports().
  std::span<const std::size_t> taught;    // Places among the reports.
  learners::Probabilities targets;        // A row for each of `taught`; a label is a row with a 1.
  std::span<const std::size_t> untaught;  // These only help to choose the vocabulary.
  std::span<const double> class_weights;  // Empty: all alike.
  // The class of a report that says nothing: no_vte. Unset: it is found from the words.
  std::optional<std::size_t> background;
};

// Sets some of the taught reports aside to choose the epoch and the trial. The same lessons,
// method, seed and threads give the same scorer, interrupted or not. Throws InputError, without a
// place, if the lessons are too few.
std::unique_ptr<const Scorer> fit_neural(const Lessons& lessons, const NeuralMethod& method,
                                         learners::Run run, const Watch& watch = {});

}  // namespace clotscan::models::neural
