// Ctrl-C and its like, for commands that have something to do before they end.
#pragma once

#include <csignal>
#include <functional>

namespace clotscan::cli {

// Holds the signals back, so that they can be waited for. Make it before any thread starts.
class Endings {
 public:
  Endings();

  void wait() const;
  // Runs `job` on a thread of its own. If an ending comes first, the program ends as soon as
  // `clean_up` has run, with the job still at work.
  void watch(const std::function<void()>& job, const std::function<void()>& clean_up) const;
  // From now on they end the program at once.
  void release() const;

 private:
  sigset_t signals_{};
};

}  // namespace clotscan::cli
