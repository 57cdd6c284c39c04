// The first bytes of every model file.
#pragma once

#include <string_view>

namespace clotscan::models {

// As in PNG, the bytes around the name show a transfer that treated the file as text.
inline constexpr std::string_view signature =
    "\x89"
    "CLOTSCAN\r\n\x1a";
// What such a transfer leaves as it was.
inline constexpr std::string_view signature_start = signature.substr(0, signature.find('\r'));

}  // namespace clotscan::models
