#include "tools/cli/progress_bar.h"

#include <fmt/format.h>
#include <unistd.h>

#include <algorithm>
#include <cstdio>
#include <string>

namespace clotscan::cli {
namespace {

constexpr const char* erase_line = "\r\033[K";
constexpr std::uint64_t width = 30;
constexpr std::chrono::milliseconds pause{100};

}  // namespace

ProgressBar::ProgressBar(std::string_view results)
    : visible_(isatty(STDERR_FILENO) != 0 && (results != "-" || isatty(STDOUT_FILENO) == 0)) {}

ProgressBar::~ProgressBar() {
  if (visible_) std::fputs(erase_line, stderr);
}

void ProgressBar::show(std::uint64_t reports, std::uint64_t done,
                       std::optional<std::uint64_t> total) {
  if (visible_) show(fmt::format("{} reports", fmt::group_digits(reports)), done, total);
}

void ProgressBar::show(std::string_view status, std::uint64_t done,
                       std::optional<std::uint64_t> total) {
  const auto now = std::chrono::steady_clock::now();
  if (!visible_ || now < next_drawing_) return;
  next_drawing_ = now + pause;
  std::string bar;
  if (total > 0) {
    const std::uint64_t percent = 100 * std::min(done, *total) / *total;
    bar = fmt::format("[{:<{}}] {:3}%  ", std::string(percent * width / 100, '='), width, percent);
  }
  fmt::print(stderr, "{}{}{}", erase_line, bar, status);
}

}  // namespace clotscan::cli
