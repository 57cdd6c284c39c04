// Speaks HTTP, with or without TLS.
#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <string>

#include "tools/server/http/message.h"

namespace clotscan::server {

inline constexpr std::uint64_t largest_body = std::uint64_t{1} << 30;

struct Endpoint {
  std::string address = "127.0.0.1";
  std::uint16_t port = 8080;  // Zero picks a free one.
  std::string certificate;    // PEM files. Both or neither.
  std::string key;

  [[nodiscard]] bool has_tls() const { return !certificate.empty(); }
};

class Listener {
 public:
  // Called on many threads at once. It must not throw.
  using Handler = std::function<Response(const Request&)>;

  // Returns once the requests in progress are answered.
  virtual ~Listener() = default;

  [[nodiscard]] virtual std::uint16_t port() const = 0;
  // Answers in the background from now on.
  virtual void start(Handler handler) = 0;
};

// Takes the port. Any address but loopback needs TLS.
std::unique_ptr<Listener> listen_on(const Endpoint& endpoint);

// In the module "http", so that other commands start without OpenSSL. The caller owns the result.
extern "C" Listener* clotscan_new_listener(const Endpoint& endpoint);

}  // namespace clotscan::server
