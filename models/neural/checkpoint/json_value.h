// A place in one of a checkpoint's JSON files, which names itself when it holds the wrong thing.
#pragma once

#include <nlohmann/json_fwd.hpp>

#include <cstddef>
#include <filesystem>
#include <functional>
#include <memory>
#include <string>
#include <string_view>

namespace clotscan::models::neural {

// Every fault is an InputError.
class JsonValue {
 public:
  static constexpr std::size_t most_bytes = 64 << 20;
  static constexpr int deepest = 32;

  JsonValue() = default;  // Null.
  JsonValue(std::string_view json, std::string file);
  // Null if there is no such file.
  static JsonValue read(const std::filesystem::path& path);

  // Null if there is no such member or item.
  JsonValue operator[](std::string_view name) const;
  [[nodiscard]] JsonValue item(std::size_t place) const;

  // Whether it is not null.
  explicit operator bool() const;
  [[nodiscard]] bool is_list() const;
  [[nodiscard]] bool is_text() const;

  [[nodiscard]] std::string text() const;
  [[nodiscard]] std::size_t count() const;
  [[nodiscard]] double real() const;
  [[nodiscard]] bool flag() const;

  // Null has no items and no members.
  void for_each_item(const std::function<void(const JsonValue&)>& visit) const;
  void for_each_member(
      const std::function<void(const std::string&, const JsonValue&)>& visit) const;

  [[nodiscard]] const std::string& file() const;

 private:
  struct Document;

  [[nodiscard]] JsonValue child(const nlohmann::json* value, std::string_view name) const;
  void require(bool holds, std::string_view kind) const;

  std::shared_ptr<const Document> document_;
  const nlohmann::json* value_ = nullptr;
  std::string name_;
};

}  // namespace clotscan::models::neural
