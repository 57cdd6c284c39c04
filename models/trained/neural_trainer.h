// Trains the neural learners on the labels of a training set.
#pragma once

#include <functional>
#include <memory>
#include <string>

#include "models/learners/options.h"
#include "models/neural/training/method.h"
#include "models/neural/training/watch.h"
#include "models/trained/scorer.h"
#include "models/trained/training_set.h"

namespace clotscan::models {

struct NeuralTraining {
  neural::NeuralMethod method;
  // The class of a report that says nothing. Empty: no_vte, or else it is found from the words.
  std::string background;
  std::function<neural::Watch()> next_watch;  // If set, it is called before each fit.
};

// Both must outlive the trainer.
std::unique_ptr<const ScorerTrainer> neural_trainer(const TrainingSet& set,
                                                    const NeuralTraining& training,
                                                    learners::Run run);

}  // namespace clotscan::models
