// The learners by name, with their default settings.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "models/neural/training/method.h"
#include "models/trained/training.h"

namespace clotscan::models {

// Those that train in moments, and so can be trained again after each label. The first is `hybrid`,
// the default.
std::vector<std::string> learner_names();

// Unset for any name but lstm, cnn, multi-cnn and bert.
std::optional<neural::NeuralLearner> find_neural_learner(std::string_view learner);

// The learner on the vectors of `method`, which `hybrid` does not use. Any name but those of
// learner_names() is a UsageError that lists them.
TrainingOptions named_learner(std::string_view learner, VectorMethod method = {});

}  // namespace clotscan::models
