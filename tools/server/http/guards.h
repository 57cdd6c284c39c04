// Keeps other sites, open in the same browser, away from the server (see docs/security.md).
#pragma once

#include <array>
#include <span>
#include <string>
#include <string_view>
#include <utility>

#include "tools/server/http/message.h"

namespace clotscan::server {

// On every response.
inline constexpr auto protective_headers = std::to_array<std::pair<const char*, const char*>>({
    {"Cache-Control", "no-store"},
    {"Content-Security-Policy",
     "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data:; "
     "connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'"},
    {"Cross-Origin-Opener-Policy", "same-origin"},
    {"Cross-Origin-Resource-Policy", "same-origin"},
    {"Referrer-Policy", "same-origin"},
    {"X-Content-Type-Options", "nosniff"},
});

// "localhost", or a numeric address that only this machine can reach.
bool is_loopback(const std::string& host);

// Refuses a Host that is neither loopback nor among `names`: it is another site's name, which
// that site has pointed at this server.
void check_host(const Request& request, std::span<const std::string> names);

// Refuses a request that the browser says another site's page has made.
void check_origin(const Request& request, std::string_view scheme);

}  // namespace clotscan::server
