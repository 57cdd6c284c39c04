// The smallest real checkpoint, fetched as a user's is. Link clotscan::checkpoint to use it.
#pragma once

#include <filesystem>
#include <optional>

#include "models/neural/checkpoint/checkpoint.h"

namespace clotscan::test {

// Unset only if the hub cannot be reached, which is a reason to skip. Any other failure throws.
inline std::optional<std::filesystem::path> minilm_folder() {
  try {
    return models::neural::find_checkpoint("hf://sentence-transformers/all-MiniLM-L6-v2");
  } catch (const models::neural::HubUnreachable&) {
    return std::nullopt;
  }
}

}  // namespace clotscan::test
