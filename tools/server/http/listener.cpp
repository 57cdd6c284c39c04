#include "tools/server/http/listener.h"

#include "corpora/shared_library.h"
#include "tools/server/http/guards.h"

namespace clotscan::server {

std::unique_ptr<Listener> listen_on(const Endpoint& endpoint) {
  if (endpoint.certificate.empty() != endpoint.key.empty()) {
    throw UsageError("TLS needs both --cert and --key");
  }
  if (!endpoint.has_tls() && !is_loopback(endpoint.address)) {
    throw UsageError("other machines could reach {}, so it needs TLS; add --cert and --key",
                     endpoint.address);
  }
  const auto create =
      open_module("http").function<decltype(clotscan_new_listener)>("clotscan_new_listener");
  return std::unique_ptr<Listener>(create(endpoint));
}

}  // namespace clotscan::server
