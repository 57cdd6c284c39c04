// How far the reading of an input has come.
#pragma once

#include <cstdint>
#include <optional>

namespace clotscan {

struct Progress {
  std::uint64_t bytes_done = 0;
  std::optional<std::uint64_t> bytes_total;  // Unset for a pipe.
};

}  // namespace clotscan
