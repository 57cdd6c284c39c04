// Users, their tokens, and the log of what they did.
#include <algorithm>

#include "tools/server/api/routes.h"
#include "tools/server/api/views.h"
#include "tools/server/credentials.h"
#include "tools/workspace/access_log.h"

namespace clotscan::server {
namespace {

using workspace::Role;
using workspace::TokenKind;

constexpr std::size_t longest_name = 64;

Json token_json(const workspace::Token& token) {
  return Json::object({{"id", id_json(token.id)},
                       {"name", token.name},
                       {"created", workspace::to_iso(token.created)},
                       {"expires", Json::maybe(token.expires, workspace::to_iso)}});
}

Json log_json(const workspace::LogLine& line) {
  return Json::object({{"id", line.number},
                       {"time", workspace::to_iso(line.time)},
                       {"user", line.user_name},
                       {"action", line.action},
                       {"report_id", line.report ? Json(line.report_id) : Json()},
                       {"detail", line.detail}});
}

Response get_users(Call& call) {
  return json_response(Json::array(list_users(call.workspace()), user_json));
}

Response post_user(Call& call) {
  const Fields body(call.request);
  const std::string name = body.text("name", longest_name);
  const auto role = parse_name<Role>("role", body.text("role"));
  const std::string hash = call.services.passwords.hash(body.text("password"));
  return json_response(user_json(add_user(call.workspace(), call.user(), name, role, hash)));
}

Response patch_user(Call& call) {
  const Fields body(call.request);
  workspace::UserChange change;
  if (body.has("role")) change.role = parse_name<Role>("role", body.text("role"));
  if (body.has("disabled")) change.disabled = body.boolean("disabled");
  if (body.has("password")) {
    change.password_hash = call.services.passwords.hash(body.text("password"));
  }
  return json_response(
      user_json(change_user(call.workspace(), call.user(), workspace::UserId{call.id}, change)));
}

Response get_tokens(Call& call) {
  return json_response(
      Json::array(list_tokens(call.workspace(), TokenKind::script, call.user()), token_json));
}

Response post_token(Call& call) {
  call.require_session();
  const Fields body(call.request);
  const std::chrono::days life(body.has("days") ? body.integer("days", 1, most_token_days)
                                                : default_token_days);
  const IssuedToken issued = issue_token(
      call.workspace(), call.user(),
      {.kind = TokenKind::script, .user = call.user(), .name = body.text("name", longest_name)},
      life);
  return json_response(
      Json::object({{"token", token_json(issued.token)}, {"secret", issued.secret}}));
}

Response delete_token(Call& call) {
  const workspace::TokenId id{call.id};
  const auto own = list_tokens(call.workspace(), TokenKind::script, call.user());
  if (std::ranges::count(own, id, &workspace::Token::id) == 0) {
    throw workspace::NotFoundError("you have no such token");
  }
  remove_token(call.workspace(), call.user(), id);
  return {};
}

Response get_log(Call& call) {
  workspace::LogFilter filter;
  if (const std::string name = call.request.query("user"); !name.empty()) {
    const auto user = find_user(call.workspace(), name);
    if (!user) throw workspace::NotFoundError("no user has that name");
    filter.user = user->id;
  }
  return json_response(page_json(read_log(call.workspace(), filter, call.paging()), log_json));
}

}  // namespace

std::vector<Route> account_routes() {
  return {{"GET", "/api/users", Role::admin, get_users},
          {"POST", "/api/users", Role::admin, post_user},
          {"PATCH", "/api/users/{id}", Role::admin, patch_user},
          {"GET", "/api/tokens", Role::annotator, get_tokens},
          {"POST", "/api/tokens", Role::annotator, post_token},
          {"DELETE", "/api/tokens/{id}", Role::annotator, delete_token},
          {"GET", "/api/log", Role::admin, get_log}};
}

}  // namespace clotscan::server
