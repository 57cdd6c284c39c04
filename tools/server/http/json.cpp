#include "tools/server/http/json.h"

#include <nlohmann/json.hpp>

#include <algorithm>
#include <cmath>

#include "models/evidence.h"

namespace clotscan::server {

using nlohmann::json;

Json::Json(double value) {
  if (std::isfinite(value)) text_ = fmt::format("{:.6g}", value);
}

Json::Json(std::string_view value)
    : text_(json(value).dump(-1, ' ', false, json::error_handler_t::replace)) {}

Json Json::verbatim(std::string text) {
  Json value;
  value.text_ = std::move(text);
  return value;
}

Json Json::object(std::initializer_list<std::pair<std::string_view, Json>> members) {
  std::string text = "{";
  for (const auto& [name, value] : members) {
    text.append(text.size() > 1 ? ",\"" : "\"").append(name).append("\":").append(value.text_);
  }
  return verbatim(std::move(text += '}'));
}

Response json_response(const Json& value, Status status) {
  return {.status = status, .content_type = "application/json", .body = value.text()};
}

Response error_response(Status status, std::string_view message) {
  return json_response(Json::object({{"error", message}}), status);
}

Fields::Fields(const Request& request, std::uint64_t limit) {
  // No form can send this type, and no other site's script may.
  const std::string type = request.header("Content-Type");
  if (type != "application/json" && !type.starts_with("application/json;")) {
    throw Refusal(Status::unsupported_type, "send JSON, with Content-Type: application/json");
  }
  std::string body;
  request.read_body(limit, [&](std::string_view piece) { body += piece; });
  // The parser's callback takes time that is quadratic in the length of an array of objects.
  constexpr std::size_t most_values = 10'000;
  std::size_t values = 0;
  const auto check_size = [&](int depth, json::parse_event_t, const json&) {
    if (depth <= deepest && ++values <= most_values) return true;
    throw Refusal(Status::bad_request, "the JSON has over {} levels or over {} parts", deepest,
                  most_values);
  };
  object_ = std::make_shared<const json>(json::parse(body, check_size, false));
  if (!object_->is_object()) {
    throw Refusal(Status::bad_request, "the body must be one JSON object, in UTF-8");
  }
}

bool Fields::has(const char* name) const { return object_->contains(name) && !is_null(name); }

bool Fields::is_null(const char* name) const {
  return object_->contains(name) && object_->at(name).is_null();
}

const json& Fields::member(const char* name, std::string_view kind,
                           const std::function<bool(const json&)>& fits) const {
  if (has(name) && fits(object_->at(name))) return object_->at(name);
  throw Refusal(Status::bad_request, "{} must be {}", name, kind);
}

std::string Fields::text(const char* name, std::size_t longest) const {
  std::string value = member(name, "text", &json::is_string);
  if (value.size() > longest && models::CodePointIndex(value).at(value.size()) > longest) {
    throw Refusal(Status::bad_request, "{} may have at most {} characters", name, longest);
  }
  return value;
}

std::vector<std::string> Fields::texts(const char* name) const {
  return member(name, "a list of texts", [](const json& list) {
    return list.is_array() && std::ranges::all_of(list, &json::is_string);
  });
}

bool Fields::boolean(const char* name) const {
  return member(name, "true or false", &json::is_boolean);
}

std::int64_t Fields::integer(const char* name, std::int64_t lowest, std::int64_t highest) const {
  return member(name, fmt::format("a whole number from {} to {}", lowest, highest),
                [&](const json& value) {
                  return value.is_number_integer() && value.get<std::int64_t>() >= lowest &&
                         value.get<std::int64_t>() <= highest;
                });
}

double Fields::share(const char* name) const {
  return member(name, "a number from 0 to 1",
                [](const json& value) { return value.is_number() && value >= 0 && value <= 1; });
}

Fields Fields::object(const char* name) const {
  return Fields({object_, &member(name, "an object", &json::is_object)});
}

std::vector<Fields> Fields::objects(const char* name, std::size_t most) const {
  const json& items =
      member(name, fmt::format("a list of at most {} objects", most), [&](const json& list) {
        return list.is_array() && list.size() <= most &&
               std::ranges::all_of(list, &json::is_object);
      });
  std::vector<Fields> result;
  for (const json& item : items) result.push_back(Fields({object_, &item}));
  return result;
}

}  // namespace clotscan::server
