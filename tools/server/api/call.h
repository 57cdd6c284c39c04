// What an operation of the API is given: who calls, what they sent, and the parts of the server.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "tools/server/calculators.h"
#include "tools/server/connections.h"
#include "tools/server/http/json.h"
#include "tools/server/learning/trainer.h"
#include "tools/server/password_gate.h"
#include "tools/server/transfers.h"
#include "tools/workspace/names.h"

namespace clotscan::server {

inline constexpr std::size_t longest_note = 4000;  // Characters.

// Shared by all requests.
struct Services {
  Services(const std::string& path, std::uint16_t port, bool tls)
      // Browsers do not keep cookies apart by port.
      : cookie_name(fmt::format("clotscan_{}", port)),
        has_tls(tls),
        connections(path),
        transfers(path),
        trainer(path) {}

  [[nodiscard]] std::string_view scheme() const { return has_tls ? "https" : "http"; }

  std::string cookie_name;
  bool has_tls;
  Connections connections;
  PasswordGate passwords;
  Transfers transfers;
  Calculators calculators;
  Trainer trainer;
};

class Call {
 public:
  Call(Services& shared, const Request& sent) : services(shared), request(sent) {}

  // Taken on first use and held from then on, so read the body first: a client may be slow.
  workspace::Workspace& workspace();

  [[nodiscard]] workspace::UserId user() const { return caller.user.id; }
  void require(workspace::Role role) const;
  // So that a token cannot be turned into anything that outlives it.
  void require_session() const;

  // From the query's offset and limit.
  [[nodiscard]] workspace::Paging paging() const;

  Services& services;
  const Request& request;
  workspace::SignedIn caller;  // Empty while signing in.
  std::int64_t id = 0;         // What stood for {id} in the path.

 private:
  Connections::Lease lease_;
};

struct Route {
  std::string_view method;
  std::string_view path;                // As in openapi.json.
  std::optional<workspace::Role> role;  // The least that may call. Unset only for signing in.
  Response (*answer)(Call& call);
};

// Unset unless all of `text` is a number from 0 up.
std::optional<std::int64_t> parse_count(std::string_view text);

// `field` says where the caller wrote `text`.
template <workspace::Named Enum>
Enum parse_name(std::string_view field, std::string_view text) {
  if (const auto value = workspace::from_name<Enum>(text)) return *value;
  throw UsageError("{} is not one of the values that /api/openapi.json lists", field);
}

}  // namespace clotscan::server
