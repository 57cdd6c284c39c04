// How a caller follows the training of a net, and where that training keeps its progress.
#pragma once

#include <cstddef>
#include <functional>
#include <string>

#include "embeddings/words.h"

namespace clotscan::models::neural {

// One combination of a grid.
struct Trial {
  embeddings::Preprocessing preprocessing;
  std::size_t batch_size = 0;
  double learning_rate = 0;
};

// How far a fit has come. `trial` and `epoch` count from 0.
struct Position {
  std::size_t trial = 0;
  std::size_t trials = 0;
  std::size_t epoch = 0;
  std::size_t batch = 0;  // Those done in this epoch.
  std::size_t batches = 0;
};

// On the validation reports.
struct Validation {
  double accuracy = 0;
  double brier = 0;  // The mean squared distance from the targets.
};

// Any of these may be left empty.
struct Watch {
  // Progress is kept here, and a fit goes on from it. A file of other reports or settings is an
  // Error. The caller removes it once the model is safe.
  std::string state_file;
  double saving_share = 0.05;  // Of the time, at most, goes into writing that file.

  std::function<void(std::size_t background)> on_background;  // If it was found from the words.
  std::function<void(const Position&)> on_batch;
  std::function<void(const Position&, const Validation&)> on_epoch;
  // At the end, with the trial and the epoch whose weights are kept.
  std::function<void(const Trial&, std::size_t epoch, const Validation&)> on_choice;
  std::function<void()> on_guessing;  // If those do no better than giving the commonest class.
};

}  // namespace clotscan::models::neural
