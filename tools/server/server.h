// The labelling app's server: the pages, the API behind them, and the training behind that.
#pragma once

#include <memory>
#include <string>
#include <vector>

#include "tools/server/http/listener.h"

namespace clotscan::server {

struct ServerOptions {
  std::string workspace;  // It is made if it is missing.
  Endpoint endpoint;
  std::vector<std::string> names;  // What browsers call this machine. Links use the first.
};

// Serves from its construction to its destruction, which waits for the requests in progress.
class Server {
 public:
  // Fails if another server has the workspace or the port.
  explicit Server(const ServerOptions& options);
  ~Server();

  // Signs the first admin in: once, or as often as it is opened if the workspace is the demo's.
  [[nodiscard]] const std::string& link() const { return link_; }
  [[nodiscard]] bool is_demo() const;

 private:
  struct Parts;

  std::unique_ptr<Parts> parts_;
  std::unique_ptr<Listener> listener_;
  std::string link_;
};

}  // namespace clotscan::server
