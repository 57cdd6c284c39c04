// Follows the models that a command trains one after another: shows the time left, and owns the
// folder from which an interrupted run goes on.
#pragma once

#include <chrono>
#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "models/neural/training/watch.h"
#include "tools/cli/progress_bar.h"

namespace clotscan::cli {

class TrainProgress {
 public:
  // With no `folder`, nothing is kept. It is made when a net first needs it.
  explicit TrainProgress(std::filesystem::path folder) : folder_(std::move(folder)) {}
  TrainProgress(const TrainProgress&) = delete;
  TrainProgress& operator=(const TrainProgress&) = delete;
  ~TrainProgress();

  // So many models will follow, of one learner.
  void expect(std::size_t models, std::vector<std::string> classes);
  void begin_model(std::string name);
  // The work done on that model's vectors.
  void show(std::uint64_t done, std::uint64_t total);
  // For that model, if it is a net of up to `epochs`. It must not outlive this.
  models::neural::Watch watch(std::size_t epochs);
  // A line on standard error, clear of the bar.
  void print(const std::string& line);
  // Once the results are safe: erases the bar, and removes the folder.
  void finish();

 private:
  using Clock = std::chrono::steady_clock;

  std::string next_state_file();
  [[nodiscard]] std::string describe(const models::neural::Position& at) const;
  void on_batch(const models::neural::Position& at, std::size_t epochs);

  std::filesystem::path folder_;
  std::vector<std::filesystem::path> files_;
  std::vector<std::string> classes_;
  std::size_t models_ = 0;
  std::size_t begun_ = 0;
  std::string model_;
  std::optional<ProgressBar> bar_;
  // Since the first batch of this model's current trial.
  Clock::time_point start_;
  std::size_t timed_batches_ = 0;
  Clock::time_point next_line_;
};

}  // namespace clotscan::cli
