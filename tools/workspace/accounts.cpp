#include "tools/workspace/accounts.h"

#include "models/evidence.h"
#include "tools/workspace/storage/log_lines.h"

namespace clotscan::workspace {
namespace {

constexpr std::size_t longest_name = 100;

std::vector<User> users_where(Database& database, const std::string& rest, Values values) {
  std::vector<User> users;
  Rows rows = database.query(
      "SELECT id, name, role, password_hash, disabled, created FROM users " + rest, values);
  for (User u; rows.next(u.id, u.name, u.role, u.password_hash, u.disabled, u.created);) {
    users.push_back(u);
  }
  return users;
}

std::vector<Token> live_tokens(Database& database, TokenKind kind, const std::string& condition,
                               Value value) {
  std::vector<Token> tokens;
  Rows rows = database.query(
      "SELECT id, kind, user, name, created, expires FROM tokens "
      "WHERE kind = ?1 AND (expires IS NULL OR expires > ?2) AND " +
          condition + " ORDER BY id",
      {kind, database.now(), value});
  for (Token t; rows.next(t.id, t.kind, t.user, t.name, t.created, t.expires);) tokens.push_back(t);
  return tokens;
}

template <typename T>
std::optional<T> first(std::vector<T> all) {
  return all.empty() ? std::nullopt : std::optional(std::move(all[0]));
}

User existing_user(Workspace& workspace, UserId id) {
  auto user = find_user(workspace, id);
  if (!user) throw NotFoundError("there is no such user");
  return *std::move(user);
}

void check_name(Workspace& workspace, std::string_view wanted, std::optional<UserId> owner) {
  check_text(wanted, longest_name, "the name");
  if (wanted.empty() || models::fold_white_space(wanted) != wanted) {
    throw UsageError("a name is one line of text, with no space at either end");
  }
  if (const auto other = find_user(workspace, wanted); other && other->id != owner) {
    throw ConflictError("the name {} is taken; choose another", wanted);
  }
}

bool is_admin(const User& user) { return user.role == Role::admin && !user.disabled; }

std::string describe(const User& before, const User& after, bool new_password) {
  return fmt::format("{}{}: {}{}{}", before.name,
                     after.name != before.name ? ", now " + after.name : "", name(after.role),
                     after.disabled ? ", disabled" : "", new_password ? ", new password" : "");
}

}  // namespace

User add_user(Workspace& workspace, Actor actor, std::string_view name, Role role,
              std::string_view password_hash) {
  Database& database = workspace.database();
  Transaction transaction(database, Access::durable);
  check_name(workspace, name, std::nullopt);
  const auto id = database.value<UserId>(
      "INSERT INTO users (name, role, password_hash, created) VALUES (?, ?, ?, ?) RETURNING id",
      {name, role, password_hash, database.now()});
  User user = existing_user(workspace, id);
  add_log_line(database, actor, "add_user", describe(user, user, false));
  transaction.commit();
  return user;
}

User change_user(Workspace& workspace, Actor actor, UserId id, const UserChange& change) {
  Database& database = workspace.database();
  Transaction transaction(database, Access::durable);
  const User before = existing_user(workspace, id);
  if (change.name) check_name(workspace, *change.name, id);
  database.run(
      "UPDATE users SET name = coalesce(?, name), role = coalesce(?, role), "
      "password_hash = coalesce(?, password_hash), disabled = coalesce(?, disabled) WHERE id = ?",
      {change.name, change.role, change.password_hash, change.disabled, id});
  User after = existing_user(workspace, id);
  if (is_admin(before) &&
      database.value("SELECT count(*) FROM users WHERE role = 'admin' AND NOT disabled") == 0) {
    throw ConflictError("{} is the last admin; make another one first", before.name);
  }
  if (change.password_hash || after.disabled) {
    database.run("DELETE FROM tokens WHERE user = ? AND kind <> 'script'", {id});
  }
  if (after.disabled) database.run("DELETE FROM leases WHERE user = ?", {id});
  add_log_line(database, actor, "change_user",
               describe(before, after, change.password_hash.has_value()));
  transaction.commit();
  return after;
}

std::optional<User> find_user(Workspace& workspace, UserId id) {
  return first(users_where(workspace.database(), "WHERE id = ?", {id}));
}

std::optional<User> find_user(Workspace& workspace, std::string_view name) {
  return first(users_where(workspace.database(), "WHERE name = ?", {name}));
}

std::vector<User> list_users(Workspace& workspace) {
  return users_where(workspace.database(), "ORDER BY id", {});
}

Token add_token(Workspace& workspace, Actor actor, Token token, std::string_view hash) {
  check_text(token.name, longest_name, "the token's name");
  Database& database = workspace.database();
  Transaction transaction(database, Access::durable);
  const User user = existing_user(workspace, token.user);
  token.created = database.now();
  database.run("DELETE FROM tokens WHERE expires <= ?", {token.created});
  token.id = database.value<TokenId>(
      "INSERT INTO tokens (hash, kind, user, name, created, expires) VALUES (?, ?, ?, ?, ?, ?) "
      "RETURNING id",
      {Blob{hash}, token.kind, token.user, token.name, token.created, token.expires});
  add_log_line(database, actor, fmt::format("add_{}", name(token.kind)), user.name);
  transaction.commit();
  return token;
}

std::optional<SignedIn> find_token(Workspace& workspace, TokenKind kind, std::string_view hash) {
  const Transaction moment(workspace.database(), Access::read);
  const auto token = first(live_tokens(workspace.database(), kind, "hash = ?3", Blob{hash}));
  if (!token) return std::nullopt;
  User user = existing_user(workspace, token->user);
  if (user.disabled) return std::nullopt;
  return SignedIn{*token, std::move(user)};
}

bool remove_token(Workspace& workspace, Actor actor, TokenId id) {
  Database& database = workspace.database();
  Transaction transaction(database, Access::durable);
  TokenKind kind{};
  UserId user{};
  if (!database.query("DELETE FROM tokens WHERE id = ? RETURNING kind, user", {id})
           .next(kind, user)) {
    return false;
  }
  add_log_line(database, actor, fmt::format("remove_{}", name(kind)),
               existing_user(workspace, user).name);
  transaction.commit();
  return true;
}

std::vector<Token> list_tokens(Workspace& workspace, TokenKind kind, std::optional<UserId> user) {
  return live_tokens(workspace.database(), kind, "user = coalesce(?3, user)", user);
}

}  // namespace clotscan::workspace
