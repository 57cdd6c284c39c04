#include "tools/cli/endings.h"

#include <pthread.h>

#include <cstdio>
#include <cstdlib>
#include <future>

namespace clotscan::cli {

Endings::Endings() {
  sigemptyset(&signals_);
  for (const int signal : {SIGINT, SIGTERM}) sigaddset(&signals_, signal);
  // A closed terminal, except under nohup.
  struct sigaction on_hangup{};
  sigaction(SIGHUP, nullptr, &on_hangup);
  if (on_hangup.sa_handler != SIG_IGN) sigaddset(&signals_, SIGHUP);
  pthread_sigmask(SIG_BLOCK, &signals_, nullptr);
  // A file that may not grow is an error, as a full disk is.
  std::signal(SIGXFSZ, SIG_IGN);
}

void Endings::wait() const {
  int received = 0;
  sigwait(&signals_, &received);
}

void Endings::watch(const std::function<void()>& job, const std::function<void()>& clean_up) const {
  auto running = std::async(std::launch::async, job);
  while (running.wait_for(std::chrono::milliseconds(20)) != std::future_status::ready) {
    const timespec no_wait{};
    const int signal = sigtimedwait(&signals_, nullptr, &no_wait);
    if (signal <= 0) continue;
    clean_up();
    std::fputs("\n", stderr);
    std::_Exit(128 + signal);
  }
  running.get();
}

void Endings::release() const { pthread_sigmask(SIG_UNBLOCK, &signals_, nullptr); }

}  // namespace clotscan::cli
