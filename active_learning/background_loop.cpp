#include "active_learning/background_loop.h"

#include <exception>
#include <utility>

namespace clotscan::active {

BackgroundLoop::BackgroundLoop(std::function<Loop()> make_loop, Listener on_round)
    : make_loop_(std::move(make_loop)),
      on_round_(std::move(on_round)),
      thread_([this](const std::stop_token& stop) { run(stop); }) {}

std::uint64_t BackgroundLoop::submit(Request request) {
  const std::scoped_lock lock(mutex_);
  waiting_ = std::move(request);
  state_.busy = true;
  changed_.notify_all();
  return ++submitted_;
}

BackgroundLoop::State BackgroundLoop::state() const {
  const std::scoped_lock lock(mutex_);
  return state_;
}

BackgroundLoop::State BackgroundLoop::wait() const {
  std::unique_lock lock(mutex_);
  changed_.wait(lock, [&, wanted = submitted_] { return reported_ >= wanted; });
  return state_;
}

void BackgroundLoop::run(const std::stop_token& stop) {
  std::optional<Loop> loop;
  std::unique_lock lock(mutex_);
  while (changed_.wait(lock, stop, [&] { return waiting_.has_value(); }) &&
         !stop.stop_requested()) {
    const Request request = *std::exchange(waiting_, std::nullopt);
    State next{.round = state_.round, .answered = submitted_};
    lock.unlock();
    try {
      if (!loop) loop.emplace(make_loop_());
      next.round = std::make_shared<const Round>(loop->step(request));
    } catch (const std::exception& error) {
      next.error = error.what();
    }
    lock.lock();
    next.busy = waiting_.has_value();
    state_ = next;
    lock.unlock();
    if (on_round_) on_round_(next);
    lock.lock();
    reported_ = next.answered;
    changed_.notify_all();
  }
}

}  // namespace clotscan::active
