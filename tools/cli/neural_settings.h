// The options of the neural learners.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "models/trained/neural_trainer.h"
#include "tools/cli/command.h"
#include "tools/cli/vector_settings.h"

namespace clotscan::cli {

// A zero or an empty text leaves the default.
struct NeuralSettings {
  std::string checkpoint;
  bool fp32 = false;
  bool bidirectional = false;
  bool last_state = false;
  std::uint64_t subwords = 0;
  bool freeze_vectors = false;
  std::uint64_t cut = 0;
  std::string background;
  std::vector<std::string> batch_sizes;
  std::vector<std::string> learning_rates;
  bool grid = false;
  std::string early_stopping = "patient";
  std::uint64_t patience = 0;
  double validation_share = models::neural::NeuralMethod().validation_share;
  bool oversample = false;
  std::string device = "cpu";

  // A command's own options, followed by those that fill these settings.
  std::vector<Option> options_after(std::vector<Option> own);

  // Reads the checkpoint or the vectors. Of `words`, a net takes the preprocessing, the file,
  // `min_patients` and `epochs`.
  [[nodiscard]] models::NeuralTraining training(models::neural::NeuralLearner learner,
                                                const VectorSettings& words) const;
};

}  // namespace clotscan::cli
