// Makes the demo's workspace: the invented hospital, some work done on it, and its risk models.
#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <string>
#include <string_view>

namespace clotscan::demo {

struct DemoOptions {
  std::uint64_t seed = 1;
  std::size_t threads = 1;
  // Called one at a time. Each step has its own name and total.
  std::function<void(std::string_view step, std::uint64_t done, std::uint64_t total)> on_progress =
      [](std::string_view, std::uint64_t, std::uint64_t) {};
};

// Works in the empty `folder`, and returns the path of the one file that it leaves there.
std::string make_demo(const std::filesystem::path& folder, const DemoOptions& options);

}  // namespace clotscan::demo
