// Runs `clotscan serve` on loopback, and talks to it as a browser or a script does.
#pragma once

#include <gmock/gmock.h>
#include <nlohmann/json.hpp>

#include <map>
#include <memory>
#include <string>
#include <vector>

#include "tests/support/program.h"
#include "tools/workspace/accounts.h"

namespace clotscan::test {

using nlohmann::json;
using Headers = std::map<std::string, std::string>;

const json& openapi();

class ServerProcess {
 public:
  // Returns once the link is printed.
  explicit ServerProcess(const std::string& workspace, std::vector<std::string> options = {});
  ServerProcess(const ServerProcess&) = delete;
  ServerProcess& operator=(const ServerProcess&) = delete;
  ~ServerProcess();

  // Returns the status that wait() gives.
  int end_with(int signal);

  pid_t pid = 0;
  std::string origin;  // "http://127.0.0.1:40123"
  std::string port;
  std::string secret;
};

struct Reply {
  int status = 0;  // Zero if no reply came.
  std::string body;
  Headers headers;

  [[nodiscard]] json value() const { return json::parse(body); }
};

// Keeps its connection and its cookie. It fails the test on a reply that openapi.json does not
// describe.
class Client {
 public:
  explicit Client(const std::string& origin, Headers always = {}, const std::string& trusted = "");
  Client(Client&&) noexcept;
  ~Client();

  Reply send_bytes(const std::string& method, const std::string& path, const std::string& body,
                   const Headers& more = {});
  // As send_bytes, in chunks, so that the size is not announced.
  Reply post_chunked(const std::string& path, const std::string& body);
  Reply send(const std::string& method, const std::string& path, const json& body = nullptr);
  // These must succeed.
  json call(const std::string& method, const std::string& path, const json& body = nullptr);
  json get(const std::string& path) { return call("GET", path); }
  json post(const std::string& path, const json& body = nullptr) {
    return call("POST", path, body);
  }

  // With a fresh key, and asking for the next report.
  json label(const json& report, const json& label, json more = json::object());
  // The state in which the background work comes to rest.
  json wait_for_training();

  Headers headers;

 private:
  struct Connection;
  std::unique_ptr<Connection> connection_;
};

// A self-signed certificate for localhost.
void write_certificate(const std::string& certificate_path, const std::string& key_path);

class ServerTest : public ProgramTest {
 protected:
  // Straight into the workspace, which is made if need be.
  void import(const std::string& csv);
  void start() { server = std::make_unique<ServerProcess>(path); }
  // A browser that is signed in as this user, who is made if need be.
  Client browser(const std::string& name, workspace::Role role = workspace::Role::annotator);
  Client admin() { return browser("admin", workspace::Role::admin); }

  std::string path = folder.path() / "site.db";
  std::unique_ptr<ServerProcess> server;
};

// Reports r0, r1, ..., each of another patient and wording. Every other one shows emboli.
std::string numbered_reports(int count);

}  // namespace clotscan::test
