// What `serve` and `demo` share: a server that runs until it is told to stop. See serve.cpp.
#pragma once

#include <chrono>
#include <csignal>
#include <functional>

#include "tools/server/server.h"

namespace clotscan::cli {

// Holds back Ctrl-C and its like, so that they can be waited for. Make it before any thread starts.
class Endings {
 public:
  Endings();

  void wait() const;
  // The signal, or 0 if none came in time.
  [[nodiscard]] int wait_for(std::chrono::milliseconds patience) const;
  // From now on they end the program at once.
  void release() const;

 private:
  sigset_t signals_{};
};

// Prints the link, calls `on_ending` when an ending comes, and then waits for requests in progress.
void serve(const server::ServerOptions& options, const Endings& endings,
           const std::function<void()>& on_ending);

}  // namespace clotscan::cli
