// Passwords and tokens. The workspace gets only their hashes.
#pragma once

#include <chrono>
#include <optional>
#include <string>
#include <string_view>

#include "tools/workspace/accounts.h"

namespace clotscan::server {

inline constexpr std::size_t shortest_password = 12;  // Characters.
inline constexpr std::size_t longest_password = 1024;
inline constexpr std::int64_t default_token_days = 90;
inline constexpr std::int64_t most_token_days = 3650;

// Before any other use of libsodium. The calls below see to it themselves.
void start_sodium();

// Argon2id, with 64 MiB. A password of the wrong length is a UsageError.
std::string hash_password(std::string_view password);
// Takes as long for an empty hash, which nothing matches, so that time gives no name away.
bool password_matches(const std::string& hash, std::string_view password);

struct IssuedToken {
  workspace::Token token;
  std::string secret;  // 256 random bits, in hexadecimal. It cannot be had again.
};

IssuedToken issue_token(workspace::Workspace& workspace, workspace::Actor actor,
                        workspace::Token token, std::chrono::seconds life);
std::optional<workspace::SignedIn> check_token(workspace::Workspace& workspace,
                                               workspace::TokenKind kind, std::string_view secret);

// The secret of a link that signs in the first admin, who is made if there is none. Older links
// stop working.
std::string issue_link(workspace::Workspace& workspace, std::chrono::seconds life);

}  // namespace clotscan::server
