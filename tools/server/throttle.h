// Limits how often something may be tried, in memory that does not grow with the callers.
#pragma once

#include <array>
#include <chrono>
#include <mutex>
#include <string_view>
#include <vector>

namespace clotscan::server {

class Throttle {
 public:
  using Clock = std::chrono::steady_clock;

  // Each key may try `burst` times at once, and then once in each `interval`.
  Throttle(int burst, Clock::duration interval);

  // Uses up one try and returns zero, or returns how long the key must wait for one.
  Clock::duration take(std::string_view key, Clock::time_point now);
  // For a try that turned out to be right.
  void give_back(std::string_view key);

 private:
  Clock::time_point& slot(std::string_view key);

  int burst_;
  Clock::duration interval_;
  // Keys that hash alike share their tries. The salt keeps anyone from choosing such keys.
  std::array<unsigned char, 16> salt_{};
  std::mutex mutex_;
  std::vector<Clock::time_point> rested_at_;  // When each slot has its whole burst again.
};

}  // namespace clotscan::server
