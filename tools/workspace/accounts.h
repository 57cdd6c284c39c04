// The storage of users and of what signs them in. The caller hashes: no secret comes here.
#pragma once

#include <string_view>

#include "tools/workspace/workspace.h"

namespace clotscan::workspace {

// Each may do what those before it may. The server enforces that.
enum class Role : std::uint8_t { annotator, coder, admin };

struct User {
  UserId id{};
  std::string name;  // 1 to 100 bytes on one line. Unique, whatever its ASCII letter case.
  Role role = Role::annotator;
  std::string password_hash;  // Empty until a password is chosen.
  bool disabled = false;      // Users are never deleted, since labels and the log name them.
  Moment created;
};

struct UserChange {
  std::optional<std::string> name;
  std::optional<Role> role;
  std::optional<std::string> password_hash;  // Ends the user's sessions and links.
  std::optional<bool> disabled;
};

// ConflictError if the name is taken.
User add_user(Workspace& workspace, Actor actor, std::string_view name, Role role,
              std::string_view password_hash = {});
// ConflictError if the name is taken, or if no admin would be left.
User change_user(Workspace& workspace, Actor actor, UserId id, const UserChange& change);
std::optional<User> find_user(Workspace& workspace, UserId id);
std::optional<User> find_user(Workspace& workspace, std::string_view name);
std::vector<User> list_users(Workspace& workspace);

enum class TokenKind : std::uint8_t { session, script, link };

struct Token {
  TokenId id{};
  TokenKind kind = TokenKind::session;
  UserId user{};
  std::string name;  // What a script's token is for.
  Moment created;
  std::optional<Moment> expires;
};

struct SignedIn {
  Token token;
  User user;
};

// Sets `id` and `created`. `hash` is any bytes.
Token add_token(Workspace& workspace, Actor actor, Token token, std::string_view hash);
// Unset if there is none of this kind, it has expired, or its user is disabled. Writes nothing.
std::optional<SignedIn> find_token(Workspace& workspace, TokenKind kind, std::string_view hash);
// False if it was already gone, so that of two uses of a link only one succeeds.
bool remove_token(Workspace& workspace, Actor actor, TokenId id);
// Those that have not expired, of one user or of all.
std::vector<Token> list_tokens(Workspace& workspace, TokenKind kind, std::optional<UserId> user);

}  // namespace clotscan::workspace
