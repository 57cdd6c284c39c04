#include "tools/cli/simulate_progress.h"

#include <fmt/format.h>

#include <algorithm>
#include <string>

#include "active_learning/simulation/simulation.h"
#include "tools/cli/rough_time.h"

namespace clotscan::cli {
namespace {

constexpr std::chrono::seconds between_saves{1};
constexpr int work_per_save = 50;  // So that saving takes 2% of the time at most.

}  // namespace

SimulateProgress::SimulateProgress(const active::Plan& plan,
                                   const std::optional<active::Checkpoint>& checkpoint,
                                   double resumed)
    : plan_(plan), checkpoint_(checkpoint), resumed_(resumed), next_line_(start_ + between_lines) {}

void SimulateProgress::on_step(std::span<const active::RunRecord> runs) {
  const Clock::time_point now = Clock::now();
  if (checkpoint_ && now >= next_save_) {
    checkpoint_->save(runs);
    next_save_ =
        now + std::max<Clock::duration>(between_saves, work_per_save * (Clock::now() - now));
  }
  if (!bar_.is_visible() && now < next_line_) return;

  const double done = share_done(plan_, runs);
  const double elapsed = std::chrono::duration<double>(now - start_).count();
  const std::string left =
      elapsed < 1 ? "" : "about " + rough_time(elapsed * (1 - done) / (done - resumed_)) + " left";
  if (bar_.is_visible()) {
    bar_.show(left, static_cast<std::uint64_t>(100 * done), 100);
  } else {
    fmt::print(stderr, "{:.0f}% done, {}\n", 100 * done, left);
    next_line_ = now + between_lines;
  }
}

}  // namespace clotscan::cli
