// The learners by name, with their default settings.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "models/trained/training.h"

namespace clotscan::models {

// The first is `hybrid`, the default.
std::vector<std::string> learner_names();

// The learner on the vectors of `method`, which `hybrid` does not use. An unknown name is a
// UsageError that lists the known ones.
TrainingOptions named_learner(std::string_view learner, VectorMethod method = {});

}  // namespace clotscan::models
