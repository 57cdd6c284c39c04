// Signing in and out, and one's own password.
#include <filesystem>

#include "tools/server/api/routes.h"
#include "tools/server/api/views.h"
#include "tools/server/credentials.h"
#include "tools/workspace/access_log.h"
#include "tools/workspace/counts.h"
#include "tools/workspace/demo_mark.h"
#include "tools/workspace/overview.h"
#include "tools/workspace/queue.h"

namespace clotscan::server {
namespace {

using workspace::Role;
using workspace::TokenKind;

constexpr std::chrono::seconds session_life = std::chrono::hours(12);
constexpr std::uint64_t most_anonymous_bytes = 16 << 10;

std::string cookie_value(const std::string& header, const std::string& name) {
  const std::string cookies = "; " + header;
  const std::size_t at = cookies.find("; " + name + '=');
  if (at == std::string::npos) return {};
  const std::size_t begin = cookies.find('=', at) + 1;
  return cookies.substr(begin, cookies.find(';', begin) - begin);
}

Response with_cookie(Response response, const Services& services, std::string_view secret,
                     std::chrono::seconds life) {
  response.headers.emplace_back(
      "Set-Cookie",
      fmt::format("{}={}; Path=/api/; Max-Age={}; HttpOnly; SameSite=Strict{}",
                  services.cookie_name, secret, life.count(), services.has_tls ? "; Secure" : ""));
  return response;
}

Response with_new_session(Response response, Call& call) {
  const IssuedToken session =
      issue_token(call.workspace(), call.user(), {.kind = TokenKind::session, .user = call.user()},
                  session_life);
  return with_cookie(std::move(response), call.services, session.secret, session_life);
}

Response describe_session(Call& call) {
  const std::filesystem::path path = call.workspace().path();
  return json_response(Json::object({{"user", user_json(call.caller.user)},
                                     {"workspace", path.filename().string()},
                                     {"demo", is_demo(call.workspace())},
                                     {"version", CLOTSCAN_VERSION},
                                     {"reports", archive_size(call.workspace())},
                                     {"has_admissions", has_admissions(call.workspace())}}));
}

Response admit(Call& call, workspace::User user) {
  call.caller.user = std::move(user);
  write_log(call.workspace(), call.user(), "sign_in", call.request.client_address());
  return with_new_session(describe_session(call), call);
}

Response sign_in(Call& call) {
  const Fields body(call.request, most_anonymous_bytes);
  const std::string name = body.text("name");
  const std::string password = body.text("password", longest_password);
  const auto user = find_user(*call.services.connections.lease(), name);
  const std::string hash = user && !user->disabled ? user->password_hash : "";
  if (call.services.passwords.matches({name, call.request.client_address(), password}, hash)) {
    return admit(call, *user);
  }
  // A name that nobody has is not logged: it may be a password in the wrong box.
  if (user) write_log(call.workspace(), user->id, "failed_sign_in", call.request.client_address());
  throw Refusal(Status::unauthorized, "the name or the password is wrong");
}

Response sign_in_by_link(Call& call) {
  const std::string secret = Fields(call.request, most_anonymous_bytes).text("secret");
  const auto link = check_token(call.workspace(), TokenKind::link, secret);
  // The demo has no password to come back with, so its link is not used up.
  if (link && (is_demo(call.workspace()) ||
               remove_token(call.workspace(), link->user.id, link->token.id))) {
    return admit(call, link->user);
  }
  throw Refusal(Status::unauthorized,
                "this link has been used or has expired; sign in with a password, or start the "
                "server again for a new link");
}

Response sign_out(Call& call) {
  call.require_session();
  remove_token(call.workspace(), call.user(), call.caller.token.id);
  release_report(call.workspace(), call.user());
  return with_cookie({}, call.services, "", std::chrono::seconds(0));
}

Response set_password(Call& call) {
  call.require_session();
  const Fields body(call.request);
  const workspace::User& user = call.caller.user;
  PasswordGate& gate = call.services.passwords;
  if (!user.password_hash.empty() && !gate.matches({user.name, call.request.client_address(),
                                                    body.text("current", longest_password)},
                                                   user.password_hash)) {
    throw Refusal(Status::forbidden, "the current password is wrong");
  }
  const workspace::UserChange change{.password_hash = gate.hash(body.text("password"))};
  change_user(call.workspace(), user.id, user.id, change);
  return with_new_session({}, call);
}

}  // namespace

std::optional<workspace::SignedIn> identify(Services& services, const Request& request) {
  constexpr std::string_view bearer = "Bearer ";
  const std::string authorization = request.header("Authorization");
  const bool is_script = authorization.starts_with(bearer);
  const std::string secret = is_script
                                 ? authorization.substr(bearer.size())
                                 : cookie_value(request.header("Cookie"), services.cookie_name);
  if (secret.empty()) return std::nullopt;
  return check_token(*services.connections.lease(),
                     is_script ? TokenKind::script : TokenKind::session, secret);
}

std::vector<Route> session_routes() {
  return {{"POST", "/api/session", std::nullopt, sign_in},
          {"POST", "/api/session/link", std::nullopt, sign_in_by_link},
          {"GET", "/api/session", Role::annotator, describe_session},
          {"DELETE", "/api/session", Role::annotator, sign_out},
          {"PUT", "/api/session/password", Role::annotator, set_password}};
}

}  // namespace clotscan::server
