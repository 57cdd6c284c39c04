#include "tools/server/api/routes.h"

#include "corpora/embedded_file.h"

namespace clotscan::server {

std::span<const EmbeddedFile> api_description();  // Defined by the build.

namespace {

Response describe_api(Call&) {
  return json_response(Json::verbatim(std::string(api_description().front().content)));
}

// The number that stands for {id}, or 0 if the pattern has none. Unset if the path does not fit.
std::optional<std::int64_t> match(std::string_view pattern, std::string_view path) {
  constexpr std::string_view placeholder = "{id}";
  const std::size_t at = pattern.find(placeholder);
  if (at == std::string_view::npos) return path == pattern ? std::optional(0) : std::nullopt;
  if (!path.starts_with(pattern.substr(0, at))) return std::nullopt;
  path.remove_prefix(at);
  pattern.remove_prefix(at + placeholder.size());
  if (!path.ends_with(pattern)) return std::nullopt;
  return parse_count(path.substr(0, path.size() - pattern.size()));
}

}  // namespace

std::span<const Route> all_routes() {
  static const std::vector<Route> routes = [] {
    std::vector<Route> all{{"GET", "/api/openapi.json", workspace::Role::annotator, describe_api}};
    for (const auto list : {session_routes, account_routes, report_routes, label_routes,
                            learning_routes, upload_routes, export_routes, audit_routes,
                            risk_routes, watch_routes, overview_routes, patient_routes}) {
      for (const Route& route : list()) all.push_back(route);
    }
    return all;
  }();
  return routes;
}

Response answer_api(Services& services, const Request& request) {
  Call call(services, request);
  const Route* chosen = nullptr;
  bool has_path = false;
  for (const Route& route : all_routes()) {
    const auto id = match(route.path, request.path());
    has_path = has_path || id;
    if (!id || route.method != request.method()) continue;
    chosen = &route;
    call.id = *id;
  }
  if (chosen != nullptr && !chosen->role) return chosen->answer(call);

  auto caller = identify(services, request);
  if (!caller) throw Refusal(Status::unauthorized, "sign in, or send a valid token");
  if (chosen == nullptr) {
    throw Refusal(has_path ? Status::method_not_allowed : Status::not_found,
                  "there is no such operation; /api/openapi.json lists them");
  }
  call.caller = std::move(*caller);
  call.require(*chosen->role);
  return chosen->answer(call);
}

}  // namespace clotscan::server
