// The one checksum of model files, checkpoints and stored secrets.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>

namespace clotscan::models {

inline constexpr std::size_t checksum_size = 32;

// The bytes of BLAKE2b-256. To chain several, give each the one before as its `key`.
std::string checksum(std::string_view bytes, std::string_view key = {});

}  // namespace clotscan::models
