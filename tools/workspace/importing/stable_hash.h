// The hash by which a workspace knows texts and results again.
#pragma once

#include <sodium.h>

#include <array>
#include <bit>
#include <cstdint>
#include <string_view>

namespace clotscan::workspace {

// SipHash-2-4. Workspaces hold these numbers, so it must never change.
inline std::int64_t stable_hash(std::string_view bytes) {
  constexpr std::array<unsigned char, crypto_shorthash_siphash24_KEYBYTES> key{};
  std::array<unsigned char, crypto_shorthash_siphash24_BYTES> hash{};
  crypto_shorthash_siphash24(hash.data(), reinterpret_cast<const unsigned char*>(bytes.data()),
                             bytes.size(), key.data());
  return std::bit_cast<std::int64_t>(hash);
}

}  // namespace clotscan::workspace
