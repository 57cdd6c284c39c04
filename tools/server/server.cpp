#include "tools/server/server.h"

#include <sys/file.h>

#include <cstdio>
#include <typeinfo>

#include "tools/server/api/routes.h"
#include "tools/server/credentials.h"
#include "tools/server/http/guards.h"
#include "tools/web/embedded_pages.h"
#include "tools/workspace/demo_mark.h"

namespace clotscan::server {
namespace {

constexpr std::chrono::hours link_life(1);

// Keeps a second server off a workspace, whatever path it is named by. The system lets go when the
// process ends. Closing the file would also drop SQLite's own locks, so this outlives every
// connection.
class Claim {
 public:
  explicit Claim(const std::string& path) {
    {
      const workspace::Workspace made_or_checked(path, {.create = true});
    }
    file_.reset(std::fopen(path.c_str(), "re"));
    if (!file_ || flock(fileno(file_.get()), LOCK_EX | LOCK_NB) != 0) {
      throw Error("{} is already being served; use that server, or stop it first", path);
    }
  }

 private:
  std::unique_ptr<std::FILE, int (*)(std::FILE*)> file_{nullptr, std::fclose};
};

std::string content_type(std::string_view name) {
  if (name.ends_with(".js")) return "text/javascript; charset=utf-8";
  if (name.ends_with(".css")) return "text/css; charset=utf-8";
  return name.ends_with(".svg") ? "image/svg+xml" : "text/html; charset=utf-8";
}

Response serve_page(const Request& request, bool is_demo) {
  const std::string_view path = request.path() == "/" ? "/index.html" : request.path();
  const bool is_read = request.method() == "GET" || request.method() == "HEAD";
  for (const auto& [name, content] : web::app_files()) {
    if (!is_read || !path.starts_with('/') || path.substr(1) != name) continue;
    std::string body(content);
    // In the document itself, so that the sign-in page can say that the data is invented.
    if (is_demo && name == "index.html")
      body.insert(body.find('>', body.find("<html")), " data-demo");
    return {.status = Status::ok, .content_type = content_type(name), .body = std::move(body)};
  }
  throw Refusal(Status::not_found, "there is no such page");
}

Response explain_failure() {
  try {
    throw;
  } catch (const Refusal& refusal) {
    return error_response(refusal.status(), refusal.what());
  } catch (const UsageError& error) {
    return error_response(Status::bad_request, error.what());
  } catch (const workspace::NotFoundError& error) {
    return error_response(Status::not_found, error.what());
  } catch (const workspace::ConflictError& error) {
    return error_response(Status::conflict, error.what());
  } catch (const InputError& error) {
    return error_response(Status::unprocessable, error.what());
  } catch (const OutputError& error) {
    return error_response(Status::insufficient_storage, error.what());
  } catch (const std::exception& error) {
    // A library's own message might quote a report.
    std::fprintf(stderr, "clotscan: a request failed with %s\n", typeid(error).name());
    return error_response(Status::internal_error, "the server met an internal fault");
  }
}

std::vector<std::string> own_names(const ServerOptions& options) {
  std::vector<std::string> names = options.names;
  const std::string& address = options.endpoint.address;
  if (address != "0.0.0.0" && address != "::") names.push_back(address);
  if (!names.empty()) return names;
  throw UsageError("with --host {}, give the name in the certificate with --name", address);
}

}  // namespace

struct Server::Parts {
  Parts(const ServerOptions& options, std::uint16_t port)
      : names(own_names(options)),
        claim(options.workspace),
        services(options.workspace, port, options.endpoint.has_tls()),
        is_demo(workspace::is_demo(*services.connections.lease())) {}

  Response answer(const Request& request) {
    try {
      check_host(request, names);
      if (!request.path().starts_with("/api/")) return serve_page(request, is_demo);
      check_origin(request, services.scheme());
      return answer_api(services, request);
    } catch (const std::exception&) {
      return explain_failure();
    }
  }

  std::vector<std::string> names;
  Claim claim;
  Services services;
  bool is_demo;
};

Server::Server(const ServerOptions& options) : listener_(listen_on(options.endpoint)) {
  parts_ = std::make_unique<Parts>(options, listener_->port());
  const std::string& name = parts_->names.front();
  link_ =
      fmt::format("{}://{}:{}/#sign-in={}", parts_->services.scheme(),
                  name.find(':') == std::string::npos ? name : '[' + name + ']', listener_->port(),
                  issue_link(*parts_->services.connections.lease(), link_life));
  listener_->start(
      [parts = parts_.get()](const Request& request) { return parts->answer(request); });
}

Server::~Server() = default;

bool Server::is_demo() const { return parts_->is_demo; }

}  // namespace clotscan::server
