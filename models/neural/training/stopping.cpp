#include "models/neural/training/stopping.h"

namespace clotscan::models::neural {
namespace {

constexpr double least_gain_in_accuracy = 1e-4;
constexpr std::size_t patience_of_study = 2;
constexpr double least_gain_in_brier = 1e-3;

}  // namespace

// Accuracy moves in steps, and cross-entropy is ruled by a few sure mistakes. Brier's is neither.
bool Stopping::is_better(const Validation& one, const Validation& other) const {
  return rule == StopRule::study ? one.accuracy > other.accuracy : one.brier < other.brier;
}

bool Stopping::should_stop(std::span<const Validation> history) const {
  if (rule == StopRule::never) return false;
  std::size_t last_gain = 0;
  bool beat_guessing = false;
  for (std::size_t i = 0; i < history.size(); ++i) {
    const Validation& mark = history[last_gain];
    if (rule == StopRule::study ? history[i].accuracy - mark.accuracy >= least_gain_in_accuracy
                                : mark.brier - history[i].brier >= least_gain_in_brier) {
      last_gain = i;
    }
    beat_guessing |= history[i].accuracy > guessing;
  }
  if (rule == StopRule::study) return history.size() > last_gain + patience_of_study;
  return beat_guessing && history.size() > last_gain + patience;
}

}  // namespace clotscan::models::neural
