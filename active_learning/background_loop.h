// Runs a loop on a thread of its own, so that nobody waits for training.
#pragma once

#include <condition_variable>
#include <cstdint>
#include <functional>
#include <memory>
#include <mutex>
#include <optional>
#include <string>
#include <thread>

#include "active_learning/loop.h"

namespace clotscan::active {

// Any thread may make any call.
class BackgroundLoop {
 public:
  struct State {
    std::shared_ptr<const Round> round;  // The latest. Null before the first.
    std::uint64_t answered = 0;          // The number of the last request that ran.
    bool busy = false;
    std::string error;  // Why that request failed, if it did. `round` is then an earlier one.
  };
  using Listener = std::function<void(const State&)>;

  // Both functions run on the loop's thread: `make_loop` before the first round, as making vectors
  // is slow, and `on_round` after each. `on_round` must not throw.
  explicit BackgroundLoop(std::function<Loop()> make_loop, Listener on_round = {});

  // Returns at once, with the request's number, counted from 1. It replaces any that still waits.
  std::uint64_t submit(Request request);
  [[nodiscard]] State state() const;
  // Returns when every request so far is answered, and `on_round` has returned.
  State wait() const;

 private:
  void run(const std::stop_token& stop);

  std::function<Loop()> make_loop_;
  Listener on_round_;
  mutable std::mutex mutex_;
  mutable std::condition_variable_any changed_;
  std::optional<Request> waiting_;
  std::uint64_t submitted_ = 0;
  std::uint64_t reported_ = 0;  // The last request that the listener has heard of.
  State state_;
  std::jthread thread_;  // Last, so that destruction first waits for the round in progress.
};

}  // namespace clotscan::active
