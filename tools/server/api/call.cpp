#include "tools/server/api/call.h"

#include <limits>

#include "corpora/table/cell_text.h"

namespace clotscan::server {

workspace::Workspace& Call::workspace() {
  if (!lease_) lease_ = services.connections.lease();
  return *lease_;
}

void Call::require(workspace::Role role) const {
  if (caller.user.role >= role) return;
  throw Refusal(Status::forbidden, "this needs the role {}; ask an admin", name(role));
}

void Call::require_session() const {
  if (caller.token.kind == workspace::TokenKind::session) return;
  throw Refusal(Status::forbidden, "a token cannot do this; sign in");
}

workspace::Paging Call::paging() const {
  const auto read = [&](const char* field, std::size_t& value, std::int64_t low,
                        std::int64_t high) {
    const std::string text = request.query(field);
    if (text.empty()) return;
    const auto count = parse_count(text);
    if (!count || *count < low || *count > high) {
      throw UsageError("{} must be a whole number from {} to {}", field, low, high);
    }
    value = static_cast<std::size_t>(*count);
  };
  workspace::Paging paging;
  read("offset", paging.offset, 0, std::numeric_limits<std::int32_t>::max());
  read("limit", paging.limit, 1, 200);
  return paging;
}

std::optional<std::int64_t> parse_count(std::string_view text) {
  const auto value = parse_number<std::int64_t>(text);
  return value >= 0 ? value : std::nullopt;
}

}  // namespace clotscan::server
