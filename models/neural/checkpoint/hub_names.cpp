#include "models/neural/checkpoint/hub_names.h"

#include <algorithm>
#include <array>
#include <filesystem>
#include <string_view>
#include <utility>

#include "corpora/error.h"
#include "models/neural/checkpoint/parts.h"

namespace clotscan::models::neural {
namespace {

constexpr std::string_view scheme = "hf://";

constexpr std::array<std::pair<std::string_view, std::string_view>, 7> short_names{{
    {"all-MiniLM-L6-v2", "sentence-transformers/all-MiniLM-L6-v2"},
    {"bert-base-cased", "google-bert/bert-base-cased"},
    {"bert-base-multilingual-cased", "google-bert/bert-base-multilingual-cased"},
    {"bert-base-uncased", "google-bert/bert-base-uncased"},
    {"biobert", "dmis-lab/biobert-base-cased-v1.1"},
    {"biolinkbert", "michiyasunaga/BioLinkBERT-base"},
    {"xlm-roberta-base", "FacebookAI/xlm-roberta-base"},
}};

// What people call their folders, and may type in the wrong directory.
constexpr std::array<std::string_view, 14> folder_words{
    "cache", "checkpoint", "checkpoints", "data",   "downloads",  "home", "mnt",
    "model", "models",     "out",         "output", "pretrained", "tmp",  "weights"};

// The hub's own rule, for an owner and for a model.
bool is_valid_part(std::string_view part) {
  constexpr std::size_t longest = 96;
  const auto is_sign = [](char c) { return c == '.' || c == '-'; };
  return !part.empty() && part.size() <= longest && std::ranges::all_of(part, is_name_character) &&
         !is_sign(part.front()) && !is_sign(part.back()) &&
         part.find("--") == std::string_view::npos && part.find("..") == std::string_view::npos;
}

// Whether one half is right for a path from here, so that the other may be a slip.
bool resembles_path(const std::string& owner, const std::string& model) {
  std::error_code ignored;
  if (std::filesystem::exists(std::filesystem::symlink_status(owner, ignored))) return true;
  for (const auto& entry : std::filesystem::directory_iterator(".", ignored)) {
    if (is_directory(entry.path() / model, ignored)) return true;
  }
  return std::ranges::find(folder_words, lowered(owner)) != folder_words.end();
}

}  // namespace

std::string hub_name(const std::string& given) {
  for (const auto& [short_name, name] : short_names) {
    if (given == short_name) return std::string(name);
  }
  const bool is_marked = given.starts_with(scheme);
  std::string name = given.substr(is_marked ? scheme.size() : 0);
  const std::size_t slash = name.find('/');
  const std::string owner = name.substr(0, slash);
  const std::string model = slash == std::string::npos ? "" : name.substr(slash + 1);
  if (!is_valid_part(owner) || !is_valid_part(model)) {
    throw InputError(
        "{} is not a folder; give a checkpoint's folder, or a name on the hub such as {}", given,
        short_names.front().second);
  }
  if (!is_marked && resembles_path(owner, model)) {
    throw InputError("{0} is not a folder; check the path, or write {1}{0} to download it", given,
                     scheme);
  }
  return name;
}

}  // namespace clotscan::models::neural
