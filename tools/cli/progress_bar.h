// A one-line progress bar on standard error, shown only on a terminal and erased at the end.
#pragma once

#include <chrono>
#include <cstdint>
#include <optional>
#include <string_view>

namespace clotscan::cli {

inline constexpr std::chrono::seconds between_lines{30};  // In a log, where there is no bar.

class ProgressBar {
 public:
  // `results` is where rows are written meanwhile: rows on the terminal leave no room for a bar.
  explicit ProgressBar(std::string_view results);
  ProgressBar(const ProgressBar&) = delete;
  ProgressBar& operator=(const ProgressBar&) = delete;
  ~ProgressBar();

  // Shows `done` out of `total`, in any unit. With no total, only the count of reports shows.
  void show(std::uint64_t reports, std::uint64_t done, std::optional<std::uint64_t> total);
  // The same, with any words in place of the count.
  void show(std::string_view status, std::uint64_t done, std::optional<std::uint64_t> total);
  [[nodiscard]] bool is_visible() const { return visible_; }

 private:
  bool visible_;
  std::chrono::steady_clock::time_point next_drawing_;
};

}  // namespace clotscan::cli
