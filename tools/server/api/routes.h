// The operations under /api/, which openapi.json describes, and the sign-in that guards them.
#pragma once

#include <span>
#include <vector>

#include "tools/server/api/call.h"

namespace clotscan::server {

// Each is defined in the file of its name, and listed in all_routes().
std::vector<Route> session_routes();
std::vector<Route> account_routes();
std::vector<Route> report_routes();
std::vector<Route> label_routes();
std::vector<Route> learning_routes();
std::vector<Route> upload_routes();
std::vector<Route> export_routes();
std::vector<Route> audit_routes();
std::vector<Route> risk_routes();
std::vector<Route> watch_routes();
std::vector<Route> overview_routes();
std::vector<Route> patient_routes();

// From the query, for the worklist and its export.
workspace::WorklistFilter read_case_filter(const Request& request);

// The reply that carries the table which `write` makes, in the format that the query names.
Response download_table(Call& call, std::string_view title,
                        const std::function<void(const std::string& path, TableFormat)>& write);

std::span<const Route> all_routes();

// Unset unless the request has a token or a cookie that is valid.
std::optional<workspace::SignedIn> identify(Services& services, const Request& request);

// Fails by throwing.
Response answer_api(Services& services, const Request& request);

}  // namespace clotscan::server
