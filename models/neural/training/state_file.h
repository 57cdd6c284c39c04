// The file from which an interrupted fit goes on. It holds weights, scores and a checksum.
#pragma once

#include <chrono>
#include <cstdint>
#include <string>
#include <vector>

#include "models/neural/training/fit.h"
#include "models/neural/weights.h"

namespace clotscan::models::neural {

struct FitState {
  struct Best {
    std::uint64_t trial = 0;
    std::uint64_t epoch = 0;
    Validation scores;
    Weights weights;  // Empty until an epoch has ended.
  };

  std::uint64_t trial = 0;
  std::vector<Validation> history;  // Of that trial's finished epochs.
  std::uint64_t batch = 0;
  Weights engine;  // As it was loaded; empty at the start of a trial.
  Best best;
};

class StateFile {
 public:
  // With no file in `watch`, it loads a fresh state and saves nothing.
  StateFile(const Watch& watch, const Lessons& lessons, const NeuralMethod& method,
            std::uint64_t seed);

  // A file that is damaged, or of other reports or settings, is an Error, and is left as it is.
  [[nodiscard]] FitState load() const;
  // Replaces the file whole, or not at all. `engine` stands for the state's own.
  void save(const FitState& state, const Weights& engine);
  // Whether saving now would keep within its share of the time.
  [[nodiscard]] bool is_due() const;

 private:
  std::string path_;
  double saving_share_;
  std::string lessons_sum_;
  std::string settings_sum_;
  std::chrono::steady_clock::time_point next_save_;
};

}  // namespace clotscan::models::neural
