#include "tools/server/credentials.h"

#include <sodium.h>

#include <array>
#include <new>

#include "models/checksum.h"
#include "models/evidence.h"

namespace clotscan::server {
namespace {

using workspace::TokenKind;

std::string to_hex(std::string_view bytes) {
  std::string hex;
  for (const unsigned char byte : bytes) hex += fmt::format("{:02x}", byte);
  return hex;
}

std::string argon2id(std::string_view password) {
  start_sodium();
  std::array<char, crypto_pwhash_STRBYTES> hash{};
  if (crypto_pwhash_str_alg(hash.data(), password.data(), password.size(),
                            crypto_pwhash_OPSLIMIT_INTERACTIVE, crypto_pwhash_MEMLIMIT_INTERACTIVE,
                            crypto_pwhash_ALG_ARGON2ID13) != 0) {
    throw std::bad_alloc();
  }
  return hash.data();
}

// A secret is random and long, so a fast hash is enough.
std::string hash_secret(std::string_view secret) { return to_hex(models::checksum(secret)); }

workspace::UserId first_admin(workspace::Workspace& workspace) {
  std::optional<workspace::UserId> first;
  for (const workspace::User& user : list_users(workspace)) {
    const bool is_admin = user.role == workspace::Role::admin && !user.disabled;
    if (is_admin && (!first || user.id < *first)) first = user.id;
  }
  return first ? *first : add_user(workspace, {}, "admin", workspace::Role::admin).id;
}

}  // namespace

void start_sodium() {
  if (sodium_init() < 0) throw Error("the system has no source of random numbers");
}

std::string hash_password(std::string_view password) {
  const std::size_t length = models::CodePointIndex(password).at(password.size());
  if (length < shortest_password || length > longest_password) {
    throw UsageError("a password needs from {} to {} characters", shortest_password,
                     longest_password);
  }
  return argon2id(password);
}

bool password_matches(const std::string& hash, std::string_view password) {
  if (hash.empty()) {
    argon2id(password);
    return false;
  }
  start_sodium();
  return crypto_pwhash_str_verify(hash.c_str(), password.data(), password.size()) == 0;
}

IssuedToken issue_token(workspace::Workspace& workspace, workspace::Actor actor,
                        workspace::Token token, std::chrono::seconds life) {
  start_sodium();
  std::string random(32, '\0');
  randombytes_buf(random.data(), random.size());
  const std::string secret = to_hex(random);
  token.expires = workspace.now() + life;
  return {add_token(workspace, actor, std::move(token), hash_secret(secret)), secret};
}

std::optional<workspace::SignedIn> check_token(workspace::Workspace& workspace, TokenKind kind,
                                               std::string_view secret) {
  return find_token(workspace, kind, hash_secret(secret));
}

std::string issue_link(workspace::Workspace& workspace, std::chrono::seconds life) {
  for (const workspace::Token& old : list_tokens(workspace, TokenKind::link, {})) {
    remove_token(workspace, {}, old.id);
  }
  return issue_token(workspace, {}, {.kind = TokenKind::link, .user = first_admin(workspace)}, life)
      .secret;
}

}  // namespace clotscan::server
