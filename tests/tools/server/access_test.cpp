// Who may reach what: signing in, roles, the guards, TLS, and the `user` command.

#include <csignal>
#include <set>

#include "tests/tools/server/served.h"
#include "tools/server/api/routes.h"
#include "tools/server/credentials.h"
#include "tools/server/http/guards.h"

namespace clotscan::test {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using testing::Not;
using testing::StartsWith;
using workspace::Role;
using namespace std::chrono_literals;

using Access = ServerTest;

constexpr const char* password = "correct horse battery";

// "GET /api/reports/{id}", and the least role that may call it.
std::map<std::string, std::string> documented_routes() {
  std::map<std::string, std::string> routes;
  for (const auto& [path, operations] : openapi()["paths"].items()) {
    for (const auto& [lower, operation] : operations.items()) {
      std::string method = lower;
      for (char& c : method) c = static_cast<char>(c - 'a' + 'A');
      routes[fmt::format("{} {}", method, path)] = operation["x-role"];
    }
  }
  return routes;
}

int try_route(Client& client, std::string route) {
  if (const auto at = route.find("{id}"); at != std::string::npos) route.replace(at, 4, "999");
  const std::size_t space = route.find(' ');
  const Reply reply = client.send(route.substr(0, space), route.substr(space + 1));
  EXPECT_THAT(reply.body, Not(HasSubstr("no such operation"))) << route;
  return reply.status;
}

int sign_in(Client& client, const std::string& name, const std::string& typed = password) {
  return client.send("POST", "/api/session", {{"name", name}, {"password", typed}}).status;
}

TEST(Routes, AreExactlyThoseThatAreDocumented) {
  std::map<std::string, std::string> served;
  for (const server::Route& route : server::all_routes()) {
    served[fmt::format("{} {}", route.method, route.path)] =
        route.role ? name(*route.role) : "anyone";
  }
  EXPECT_EQ(served, documented_routes());
}

TEST_F(Access, EveryRouteRefusesAnonymousCallersAndLesserRoles) {
  start();
  Client anonymous(server->origin);
  Client forged(server->origin, {{"Authorization", "Bearer " + server->secret}});
  std::set<std::string> open;
  for (const auto& [route, role] : documented_routes()) {
    if (role == "anyone") {
      open.insert(route);
      continue;
    }
    EXPECT_EQ(try_route(anonymous, route), 401) << route;
    EXPECT_EQ(try_route(forged, route), 401) << route;
  }
  EXPECT_THAT(open, testing::ElementsAre("POST /api/session", "POST /api/session/link"));
  EXPECT_EQ(anonymous.send("GET", "/api/nothing").status, 401);

  for (const Role held : {Role::annotator, Role::coder, Role::admin}) {
    Client client = browser(std::string(name(held)), held);
    for (const auto& [route, role] : documented_routes()) {
      if (role == "anyone" || route == "DELETE /api/session") continue;
      const int status = try_route(client, route);
      EXPECT_EQ(status == 403, held < *workspace::from_name<Role>(role)) << route;
      EXPECT_TRUE(status >= 200 && status < 500 && status != 401) << route << ' ' << status;
    }
  }
  EXPECT_EQ(browser("coder").send("GET", "/api/export?kind=log").status, 403);
}

TEST_F(Access, TheLinkSignsTheFirstUserInOnce) {
  start();
  EXPECT_THAT(server->origin, StartsWith("http://127.0.0.1:"));
  EXPECT_TRUE(is_owner_only("site.db"));
  Client client(server->origin);
  const Reply reply = client.send("POST", "/api/session/link", {{"secret", server->secret}});
  EXPECT_THAT(
      reply.headers.at("Set-Cookie"),
      AllOf(HasSubstr("HttpOnly"), HasSubstr("SameSite=Strict"), HasSubstr("Max-Age=43200")));
  EXPECT_EQ(client.get("/api/session")["user"]["role"], "admin");
  EXPECT_EQ(client.send("POST", "/api/session/link", {{"secret", server->secret}}).status, 401);

  Client thief(server->origin, client.headers);
  client.call("DELETE", "/api/session");
  EXPECT_EQ(thief.send("GET", "/api/session").status, 401);
}

TEST_F(Access, ARestartEndsTheOldLink) {
  start();
  const std::string old = server->secret;
  server.reset();
  start();
  EXPECT_EQ(Client(server->origin).send("POST", "/api/session/link", {{"secret", old}}).status,
            401);
}

TEST_F(Access, ANewPasswordEndsOtherSessionsAndNeedsTheOldOne) {
  start();
  Client client = admin();
  Client other = admin();
  const auto change = [&](const json& body) {
    return client.send("PUT", "/api/session/password", body).status;
  };
  EXPECT_EQ(sign_in(other, "admin", ""), 401);
  EXPECT_EQ(change({{"password", "short"}}), 400);
  EXPECT_EQ(change({{"password", password}}), 204);
  EXPECT_EQ(other.send("GET", "/api/session").status, 401);
  EXPECT_EQ(change({{"current", "a guess"}, {"password", "another long password"}}), 403);
  EXPECT_EQ(sign_in(other, "Admin"), 200);

  workspace::Workspace workspace(path);
  EXPECT_THAT(find_user(workspace, "admin")->password_hash, StartsWith("$argon2id$"));
}

TEST_F(Access, GuessingIsThrottledForEverySpellingOfAName) {
  start();
  admin().post("/api/users", {{"name", "ana"}, {"role", "coder"}, {"password", password}});
  Client client(server->origin);
  for (const char* name : {"ana", "Ana", "ANA", "aNa", "anA"}) {
    EXPECT_EQ(sign_in(client, name, "a guess"), 401);
  }
  EXPECT_EQ(sign_in(client, "ana"), 429);
  EXPECT_EQ(admin().get("/api/log?user=ana")["total"], 5);
}

TEST(Throttle, AllowsABurstAndThenOneTryInEachInterval) {
  server::Throttle throttle(2, 10s);
  const auto start = server::Throttle::Clock::time_point(1h);
  EXPECT_EQ(throttle.take("a", start), 0s);
  EXPECT_EQ(throttle.take("a", start), 0s);
  EXPECT_EQ(throttle.take("a", start + 3s), 7s);
  EXPECT_EQ(throttle.take("a", start + 10s), 0s);
  EXPECT_EQ(throttle.take("a", start + 10s), 10s);
  throttle.give_back("a");
  EXPECT_EQ(throttle.take("a", start + 10s), 0s);
}

TEST_F(Access, ATokenWorksUntilItIsRevokedExpiresOrItsUserIsDisabled) {
  start();
  Client ana = browser("ana");
  const auto script = [&](const std::string& secret) {
    return Client(server->origin, {{"Authorization", "Bearer " + secret}});
  };
  const json made = ana.post("/api/tokens", {{"name", "nightly"}});
  const std::string own = "/api/tokens/" + made["token"]["id"].dump();
  EXPECT_EQ(script(made["secret"]).get("/api/tokens"), json::array({made["token"]}));
  EXPECT_EQ(script(made["secret"]).send("POST", "/api/tokens", {{"name", "more"}}).status, 403);
  EXPECT_EQ(browser("bo").send("DELETE", own).status, 404);
  ana.call("DELETE", own);
  EXPECT_EQ(script(made["secret"]).send("GET", "/api/session").status, 401);

  workspace::Workspace workspace(path);
  const workspace::UserId id = find_user(workspace, "ana")->id;
  const auto expired =
      server::issue_token(workspace, {}, {.kind = workspace::TokenKind::script, .user = id}, -1s);
  EXPECT_EQ(script(expired.secret).send("GET", "/api/session").status, 401);

  admin().call("PATCH", fmt::format("/api/users/{}", fmt::underlying(id)), {{"disabled", true}});
  EXPECT_EQ(ana.send("GET", "/api/session").status, 401);
  EXPECT_EQ(admin().send("PATCH", "/api/users/1", {{"role", "coder"}}).status, 409);
}

TEST_F(Access, TheUserCommandManagesAccountsWhileServing) {
  start();
  output_of("echo 'correct horse battery' | clotscan user site.db password --name admin");
  output_of("echo 'correct horse battery' | clotscan user site.db add --name ana");
  output_of("clotscan user site.db role --name ana --role coder");
  Client client(server->origin);
  EXPECT_EQ(sign_in(client, "admin"), 200);

  std::string secret = output_of("clotscan user site.db token --name ana");
  secret.pop_back();
  Client script(server->origin, {{"Authorization", "Bearer " + secret}});
  EXPECT_EQ(script.get("/api/session")["user"]["role"], "coder");
  EXPECT_THAT(output_of("clotscan user site.db list"), HasSubstr("\nana,coder,false,true,1\n"));
  output_of("clotscan user site.db revoke --name ana");
  EXPECT_EQ(script.send("GET", "/api/session").status, 401);
  output_of("clotscan user site.db disable --name ana");
  EXPECT_EQ(sign_in(client, "ana"), 401);

  EXPECT_EQ(shell("clotscan user site.db add --name bo").exit_code, 2);
  EXPECT_THAT(shell("clotscan user site.db token --name bo").err, HasSubstr("has no user bo"));
}

TEST_F(Access, OtherHostsAndOriginsAreRefused) {
  start();
  Client client = admin();
  const auto status = [&](const std::string& target, const Headers& headers) {
    return client.send_bytes("GET", target, "", headers).status;
  };
  EXPECT_EQ(status("/api/session", {{"Host", "localhost:9"}}), 200);
  EXPECT_EQ(status("/api/session", {{"Origin", server->origin}}), 200);
  for (const char* host : {"other.test", "127.0.0.1.other.test:80", "localhost.test", "[::2]:80"}) {
    EXPECT_EQ(status("/", {{"Host", host}}), 403) << host;
    EXPECT_EQ(status("/api/session", {{"Host", host}}), 403) << host;
  }
  for (const char* origin : {"http://other.test", "null", "http://127.0.0.1:1"}) {
    EXPECT_EQ(status("/api/session", {{"Origin", origin}}), 403) << origin;
  }
  EXPECT_EQ(status("/api/export", {{"Sec-Fetch-Site", "same-site"}}), 403);
}

TEST_F(Access, OnlyThePagesAreServedAndEveryReplyHasTheStrictPolicy) {
  start();
  Client client(server->origin);
  const std::map<std::string, int> expected{
      {"/", 200},        {"/app.js", 200},      {"/../site.db", 404},
      {"/site.db", 404}, {"/api/reports", 401}, {'/' + std::string(5000, 'a'), 414}};
  for (const auto& [target, status] : expected) {
    Reply reply = client.send("GET", target);
    EXPECT_EQ(reply.status, status) << target;
    EXPECT_THAT(reply.headers["Content-Security-Policy"],
                AllOf(StartsWith("default-src 'none'"), Not(HasSubstr("unsafe"))));
    EXPECT_EQ(reply.headers["Cache-Control"], "no-store");
  }
}

TEST_F(Access, BodiesThatAreTooLargeTooDeepOrNotJsonAreRefusedWithoutBeingQuoted) {
  start();
  Client client = admin();
  const auto status = [&](const std::string& body, const Headers& headers = {}) {
    const Reply reply = client.send_bytes("POST", "/api/classify", body, headers);
    EXPECT_THAT(reply.body, Not(HasSubstr("Doe")));
    return reply.status;
  };
  const std::string large = json{{"text", std::string(1 << 20, 'a')}}.dump();
  EXPECT_EQ(status(large), 413);
  EXPECT_EQ(client.post_chunked("/api/classify", large).status, 413);
  EXPECT_EQ(status(R"({"text":"Doe","a":[[[[[[[[[[1]]]]]]]]]]})"), 400);
  EXPECT_EQ(status(std::string(500'000, '[')), 400);
  EXPECT_EQ(status(R"({"text":"Jane Doe)"), 400);
  EXPECT_EQ(status("{\"text\":\"Doe \xff\"}"), 400);
  EXPECT_EQ(status(R"({"text":["Doe"]})"), 400);
  EXPECT_EQ(status(R"({"text":"Doe"})", {{"Content-Type", "text/plain"}}), 415);
  EXPECT_EQ(status(R"({"text":"Doe"})", {{"Content-Encoding", "gzip"}}), 415);
  EXPECT_EQ(status(R"({"text":"No clot.","a":[[1]]})"), 200);
  EXPECT_THAT(read("site.db.err"), Not(HasSubstr("Doe")));
}

TEST_F(Access, AConnectionOutlivesABodyThatIsAbsentOrNotNeeded) {
  start();
  Client client = admin();
  const json token = client.post("/api/tokens", {{"name", "nightly"}})["token"];
  EXPECT_EQ(client.send("DELETE", "/api/tokens/" + token["id"].dump()).status, 204);
  // Its chunks come after its head, and so may reach the server together with the next request.
  for (int i = 0; i < 50; ++i) ASSERT_EQ(client.post_chunked("/api/queue/next", "{}").status, 200);
  EXPECT_EQ(client.send_bytes("GET", "/api/session", "{}").status, 400);
}

TEST(Loopback, IsOnlyWhatCannotLeaveTheMachine) {
  for (const char* host : {"localhost", "127.0.0.1", "127.9.9.9", "::1"}) {
    EXPECT_TRUE(server::is_loopback(host)) << host;
  }
  for (const char* host : {"", "0.0.0.0", "::", "192.0.2.1", "127.0.0.1.test", "localhost.test"}) {
    EXPECT_FALSE(server::is_loopback(host)) << host;
  }
}

TEST_F(Access, AnotherAddressNeedsTls) {
  const Outcome run = shell("clotscan serve site.db --host 192.0.2.1");
  EXPECT_EQ(run.exit_code, 2);
  EXPECT_THAT(run.err, HasSubstr("needs TLS"));
  EXPECT_EQ(shell("clotscan serve site.db --cert reports.csv").exit_code, 2);
  EXPECT_THAT(shell("clotscan serve site.db --cert reports.csv --key reports.csv").err,
              HasSubstr("not a certificate"));
  EXPECT_FALSE(exists("site.db"));
}

TEST_F(Access, WithTlsTheCookieIsSecureAndPlainHttpGetsNothing) {
  const std::string certificate = folder.path() / "cert.pem";
  const std::string key = folder.path() / "key.pem";
  write_certificate(certificate, key);
  const ServerProcess secure(
      path, {"--cert", certificate, "--key", key, "--name", "localhost", "--name", "vte.test"});
  EXPECT_EQ(secure.origin, "https://localhost:" + secure.port);
  Client client(secure.origin, {{"Origin", secure.origin}}, certificate);
  const Reply reply = client.send("POST", "/api/session/link", {{"secret", secure.secret}});
  ASSERT_EQ(reply.status, 200);
  EXPECT_THAT(reply.headers.at("Set-Cookie"), HasSubstr("; Secure"));
  EXPECT_EQ(client.send_bytes("GET", "/", "", {{"Host", "VTE.test"}}).status, 200);
  EXPECT_EQ(Client("http://127.0.0.1:" + secure.port).send("GET", "/").status, 0);
}

TEST_F(Access, ASecondServerIsRefusedOnTheSameWorkspaceOrPort) {
  start();
  EXPECT_THAT(shell("ln -s site.db other.db && clotscan serve other.db --port 0").err,
              HasSubstr("already being served"));
  EXPECT_THAT(shell("clotscan serve third.db --port " + server->port).err,
              HasSubstr("cannot listen"));
  EXPECT_EQ(admin().send("GET", "/api/session").status, 200);
}

TEST_F(Access, ManyOpenConnectionsAreAllAnsweredAndCtrlCStillEndsCleanly) {
  start();
  std::vector<Client> idle;
  for (int i = 0; i < 100; ++i) {
    EXPECT_EQ(idle.emplace_back(server->origin).send("GET", "/").status, 200);
  }
  EXPECT_EQ(server->end_with(SIGINT), 0);
  EXPECT_FALSE(exists("site.db-wal"));
}

}  // namespace
}  // namespace clotscan::test
