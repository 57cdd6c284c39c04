// The options of every learner, neural or not, which `train` and `compare` share.
#pragma once

#include <string_view>
#include <vector>

#include "tools/cli/learner_settings.h"
#include "tools/cli/neural_settings.h"
#include "tools/cli/report_input.h"
#include "tools/cli/train_progress.h"

namespace clotscan::cli {

// Those of learner_names(), and then the neural ones.
std::vector<std::string> all_learner_names();

struct TrainSettings {
  LearnerSettings basic;
  NeuralSettings neural;

  // A command's own options, followed by those that fill these settings.
  std::vector<Option> options_after(std::vector<Option> own);

  // Puts back to their defaults the options that the learner has no use for, and names them.
  std::vector<std::string_view> drop_idle_options();

  // An option that the learner would ignore is a UsageError. `progress` must outlive the result.
  [[nodiscard]] models::TrainingOptions training(learners::Run run, TrainProgress& progress) const;

  // Says when a model trained on `input` could hold a patient's name.
  void print_privacy_notes(const ReportInput& input) const;
};

}  // namespace clotscan::cli
