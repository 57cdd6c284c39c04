// Trains the neural learners on the labels of a training set.
#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string>

#include "models/learners/options.h"
#include "models/neural/training/method.h"
#include "models/neural/training/watch.h"
#include "models/scorer.h"
#include "models/trained/training_set.h"

namespace clotscan::models {

struct NeuralTraining {
  neural::NeuralMethod method;
  // The class of a report that says nothing. Empty: no_vte, or else it is found from the words.
  std::string background;
  std::function<neural::Watch()> next_watch;  // If set, it is called before each fit.

  // Unset if it is to be found from the words. Throws InputError if the one given is not there.
  [[nodiscard]] std::optional<std::size_t> background_among(
      std::span<const std::string> classes) const;
};

// Both must outlive the trainer.
std::unique_ptr<const ScorerTrainer> neural_trainer(const TrainingSet& set,
                                                    const NeuralTraining& training,
                                                    learners::Run run);

}  // namespace clotscan::models
