#include "models/neural/checkpoint/json_value.h"

#include <nlohmann/json.hpp>

#include <utility>

#include "models/neural/checkpoint/mapped_file.h"

namespace clotscan::models::neural {
namespace {

// Counted apart, because the parser's own callback takes quadratic time on long lists.
bool nests_too_deep(std::string_view json) {
  int depth = 0;
  bool in_text = false;
  for (std::size_t at = 0; at < json.size() && depth <= JsonValue::deepest; ++at) {
    const char c = json[at];
    if (c == '\\') ++at;
    if (c == '"') in_text = !in_text;
    if (!in_text && (c == '[' || c == '{')) ++depth;
    if (!in_text && (c == ']' || c == '}')) --depth;
  }
  return depth > JsonValue::deepest;
}

}  // namespace

struct JsonValue::Document {
  std::string file;
  nlohmann::json root;
};

JsonValue::JsonValue(std::string_view json, std::string file) {
  if (json.size() > most_bytes || nests_too_deep(json)) {
    refuse_damaged(file, fmt::format("JSON over {} MiB, or {} deep", most_bytes >> 20, deepest));
  }
  auto root = nlohmann::json::parse(json, nullptr, /*allow_exceptions=*/false);
  if (!root.is_object()) refuse_damaged(file, "no JSON object where one should be");
  document_ = std::make_shared<Document>(std::move(file), std::move(root));
  value_ = &document_->root;
}

JsonValue JsonValue::read(const std::filesystem::path& path) {
  std::error_code ignored;
  if (!exists(symlink_status(path, ignored))) return {};
  return {MappedFile(path).bytes(), path};
}

JsonValue JsonValue::child(const nlohmann::json* value, std::string_view name) const {
  JsonValue made;
  made.document_ = document_;
  made.value_ = value;
  made.name_ = name;
  return made;
}

JsonValue JsonValue::operator[](std::string_view name) const {
  return child(*this && value_->contains(name) ? &value_->at(name) : nullptr, name);
}

JsonValue JsonValue::item(std::size_t place) const {
  return child(is_list() && place < value_->size() ? &value_->at(place) : nullptr, name_);
}

JsonValue::operator bool() const { return value_ != nullptr && !value_->is_null(); }
bool JsonValue::is_list() const { return *this && value_->is_array(); }
bool JsonValue::is_text() const { return *this && value_->is_string(); }

std::string JsonValue::text() const {
  require(is_text(), "text");
  return value_->get<std::string>();
}

std::size_t JsonValue::count() const {
  require(*this && value_->is_number_unsigned(), "a whole number");
  return value_->get<std::size_t>();
}

double JsonValue::real() const {
  require(*this && value_->is_number(), "a number");
  return value_->get<double>();
}

bool JsonValue::flag() const {
  require(*this && value_->is_boolean(), "true or false");
  return value_->get<bool>();
}

void JsonValue::for_each_item(const std::function<void(const JsonValue&)>& visit) const {
  if (!*this) return;
  require(is_list(), "a list");
  for (const nlohmann::json& value : *value_) visit(child(&value, name_));
}

void JsonValue::for_each_member(
    const std::function<void(const std::string&, const JsonValue&)>& visit) const {
  if (!*this) return;
  require(value_->is_object(), "an object");
  for (const auto& [name, value] : value_->items()) visit(name, child(&value, name));
}

const std::string& JsonValue::file() const {
  static const std::string none = "the checkpoint";
  return document_ ? document_->file : none;
}

void JsonValue::require(bool holds, std::string_view kind) const {
  if (!holds) refuse_damaged(file(), fmt::format("{} should be {}", shown(name_), kind));
}

}  // namespace clotscan::models::neural
