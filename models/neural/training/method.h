// Which neural net to train, and how.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <string_view>
#include <vector>

#include "embeddings/words.h"

namespace clotscan::embeddings {
class WordVectors;
}

namespace clotscan::models::neural {

struct Checkpoint;

enum class NeuralLearner : std::uint8_t { lstm, cnn, multi_cnn, bert };

inline constexpr std::array<std::string_view, 4> neural_learner_names{"lstm", "cnn", "multi-cnn",
                                                                      "bert"};

constexpr std::string_view name(NeuralLearner learner) {
  return neural_learner_names[static_cast<std::size_t>(learner)];
}

enum class StopRule : std::uint8_t {
  patient,  // The Brier score has not fallen for `patience` epochs, and guessing is beaten.
  study,    // Accuracy has gained less than 0.0001 twice running.
  never,
};

enum class Device : std::uint8_t { cpu, cuda };

// A net learns from a longer report in windows of this many tokens. No cut is longer.
inline constexpr std::size_t net_window = 2048;

// Every combination is trained, and the best on the validation reports is kept.
struct Grid {
  std::vector<embeddings::Preprocessing> preprocessings{{}};  // Of words; bert takes only one.
  std::vector<std::size_t> batch_sizes{32};
  std::vector<double> learning_rates;  // Empty: the learner's own.
};

struct NeuralMethod {
  NeuralLearner learner = NeuralLearner::lstm;
  std::optional<std::size_t> cut;  // Read only this many tokens. Unset: the whole report.

  // The nets.
  bool bidirectional = false;
  bool last_state = false;       // The LSTM's, in place of its greatest outputs. It needs `cut`.
  std::size_t subwords = 0;      // SentencePiece pieces in place of words, up to this many.
  std::size_t min_patients = 3;  // A word is kept if this many patients' reports have it.
  std::shared_ptr<const embeddings::WordVectors> word_vectors;  // To start the embedding from.
  bool freeze_vectors = false;

  // bert.
  std::shared_ptr<const Checkpoint> checkpoint;
  bool int8 = true;  // When it classifies.

  Grid grid;
  std::size_t epochs = 50;  // At most.
  StopRule stop_rule = StopRule::patient;
  std::optional<std::size_t> patience;  // Unset: the learner's own.
  double validation_share = 0.1;
  bool oversample = false;  // Reports of rare classes come up several times in an epoch.
  Device device = Device::cpu;
};

}  // namespace clotscan::models::neural
