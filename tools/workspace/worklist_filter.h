// Which of the audit's cases a list holds.
#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "corpora/label.h"

namespace clotscan::audit {
enum class Status : std::uint8_t;
}

namespace clotscan::workspace {

// What a coder has made of a case. It is `open` until then, and again once there is new evidence.
enum class Outcome : std::uint8_t { open, confirmed, dismissed, queried };

// A case must meet every part that is set.
struct WorklistFilter {
  bool needs_look = false;  // Leaves out the cases in which the audit sees nothing to do.
  std::optional<audit::Status> status;
  std::optional<Outcome> outcome;
  std::optional<Label> label;
  std::string month;  // "2025-01"
};

}  // namespace clotscan::workspace
