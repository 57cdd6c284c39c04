#include "tools/server/http/guards.h"

#include <arpa/inet.h>
#include <strings.h>

#include <algorithm>

namespace clotscan::server {
namespace {

// "[::1]:8080" gives "::1". The port is not checked, since a tunnel may change it.
std::string without_port(std::string_view host) {
  const std::size_t end = host.find_last_not_of("0123456789");
  if (end != std::string_view::npos && host[end] == ':') host = host.substr(0, end);
  if (host.starts_with('[') && host.ends_with(']')) host = host.substr(1, host.size() - 2);
  return std::string(host);
}

}  // namespace

bool is_loopback(const std::string& host) {
  in_addr v4{};
  in6_addr v6{};
  if (inet_pton(AF_INET, host.c_str(), &v4) == 1) return ntohl(v4.s_addr) >> 24 == IN_LOOPBACKNET;
  if (inet_pton(AF_INET6, host.c_str(), &v6) == 1) return IN6_IS_ADDR_LOOPBACK(&v6);
  return strcasecmp(host.c_str(), "localhost") == 0;
}

void check_host(const Request& request, std::span<const std::string> names) {
  const std::string host = without_port(request.header("Host"));
  const auto is_host = [&](const std::string& name) {
    return strcasecmp(name.c_str(), host.c_str()) == 0;
  };
  if (is_loopback(host) || std::ranges::any_of(names, is_host)) return;
  throw Refusal(Status::forbidden, "the server does not go by this name; start it with --name");
}

void check_origin(const Request& request, std::string_view scheme) {
  const std::string origin = request.header("Origin");
  // A browser sends no Origin with an image or a link, but it does send this.
  const std::string site = request.header("Sec-Fetch-Site");
  if ((origin.empty() || origin == fmt::format("{}://{}", scheme, request.header("Host"))) &&
      (site.empty() || site == "same-origin" || site == "none")) {
    return;
  }
  throw Refusal(Status::forbidden, "requests from other sites are refused");
}

}  // namespace clotscan::server
