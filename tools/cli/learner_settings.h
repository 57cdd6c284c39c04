// The options that choose a learner, and the vectors under it.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "models/trained/training.h"
#include "tools/cli/command.h"
#include "tools/cli/vector_settings.h"

namespace clotscan::cli {

// Whether the learner has a use for the options of vectors, for --trees and for --max-depth.
bool takes_vectors(std::string_view learner);
bool takes_trees(std::string_view learner);
bool takes_depth(std::string_view learner);

struct LearnerSettings {
  std::string learner = "hybrid";
  std::string class_weights = "none";
  std::uint64_t trees = 0;  // Zero leaves the learner's default.
  std::uint64_t max_depth = 0;
  VectorSettings vectors;

  // A command's own options, followed by those that fill these settings.
  std::vector<Option> options_after(std::vector<Option> own);

  // An option that the learner would ignore is a UsageError.
  [[nodiscard]] models::TrainingOptions training(learners::Run run) const;
};

}  // namespace clotscan::cli
