// The JSON of requests and responses, without the library's header, which is slow to compile.
#pragma once

#include <nlohmann/json_fwd.hpp>

#include <concepts>
#include <cstdint>
#include <functional>
#include <initializer_list>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "tools/server/http/message.h"

namespace clotscan::server {

// A value, already written out.
class Json {
 public:
  Json() = default;  // null
  Json(bool value) : text_(value ? "true" : "false") {}
  Json(std::integral auto value) : text_(std::to_string(value)) {}
  Json(double value);
  Json(std::string_view value);
  Json(const std::string& value) : Json(std::string_view(value)) {}
  Json(const char* value) : Json(std::string_view(value)) {}
  template <typename Value>
  Json(const std::optional<Value>& value) : Json(value ? Json(*value) : Json()) {}

  static Json verbatim(std::string text);
  static Json object(std::initializer_list<std::pair<std::string_view, Json>> members);

  template <typename Convert = std::identity>
  static Json array(const auto& items, Convert convert = {}) {
    std::string text = "[";
    for (const auto& item : items) {
      if (text.size() > 1) text += ',';
      text += Json(std::invoke(convert, item)).text();
    }
    return verbatim(std::move(text += ']'));
  }

  // Null if `value` is unset.
  static Json maybe(const auto& value, auto convert) {
    return value ? Json(std::invoke(convert, *value)) : Json();
  }

  [[nodiscard]] const std::string& text() const { return text_; }

 private:
  std::string text_ = "null";
};

Response json_response(const Json& value, Status status = Status::ok);
Response error_response(Status status, std::string_view message);

// An object that a caller sent. A member that is missing or of the wrong kind is a Refusal, which
// names the member and never repeats its value.
class Fields {
 public:
  static constexpr std::uint64_t most_bytes = 1 << 20;
  static constexpr int deepest = 8;

  explicit Fields(const Request& request, std::uint64_t limit = most_bytes);

  // Whether it is there, and not null.
  [[nodiscard]] bool has(const char* name) const;
  [[nodiscard]] bool is_null(const char* name) const;

  // `longest` is in code points.
  [[nodiscard]] std::string text(const char* name, std::size_t longest = most_bytes) const;
  [[nodiscard]] std::vector<std::string> texts(const char* name) const;
  [[nodiscard]] bool boolean(const char* name) const;
  [[nodiscard]] std::int64_t integer(const char* name, std::int64_t lowest,
                                     std::int64_t highest) const;
  [[nodiscard]] double share(const char* name) const;
  [[nodiscard]] Fields object(const char* name) const;
  [[nodiscard]] std::vector<Fields> objects(const char* name, std::size_t most) const;

 private:
  explicit Fields(std::shared_ptr<const nlohmann::json> object) : object_(std::move(object)) {}

  const nlohmann::json& member(const char* name, std::string_view kind,
                               const std::function<bool(const nlohmann::json&)>& fits) const;

  std::shared_ptr<const nlohmann::json> object_;
};

}  // namespace clotscan::server
