// Follows a simulation: shows the time left, and keeps its checkpoint fresh.
#pragma once

#include <chrono>
#include <optional>
#include <span>

#include "active_learning/simulation/checkpoint.h"
#include "tools/cli/progress_bar.h"

namespace clotscan::cli {

class SimulateProgress {
 public:
  // The first two must outlive it. `resumed` is the share of the work that was done before.
  SimulateProgress(const active::Plan& plan, const std::optional<active::Checkpoint>& checkpoint,
                   double resumed);

  void on_step(std::span<const active::RunRecord> runs);

 private:
  using Clock = std::chrono::steady_clock;

  const active::Plan& plan_;
  const std::optional<active::Checkpoint>& checkpoint_;
  double resumed_;
  ProgressBar bar_{/*results=*/""};
  Clock::time_point start_ = Clock::now();
  Clock::time_point next_save_ = start_;
  Clock::time_point next_line_;
};

}  // namespace clotscan::cli
