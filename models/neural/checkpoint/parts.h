// The three parts of a checkpoint's folder, and the files that each may come from.
#pragma once

#include <array>
#include <filesystem>
#include <memory>
#include <set>
#include <span>
#include <string>
#include <string_view>

#include "corpora/ascii.h"
#include "models/neural/bert/config.h"
#include "models/neural/checkpoint/json_value.h"
#include "models/neural/weights.h"
#include "nlp/subwords/encoder.h"

namespace clotscan::models::neural {

inline constexpr std::string_view config_file = "config.json";
inline constexpr std::string_view tokenizer_settings_file = "tokenizer_config.json";
// Of each list, the first that is there is used.
inline constexpr std::array<std::string_view, 3> vocabulary_files{
    "tokenizer.json", "sentencepiece.bpe.model", "vocab.txt"};
inline constexpr std::array<std::string_view, 4> weight_files{
    "model.safetensors", "model.safetensors.index.json", "pytorch_model.bin",
    "pytorch_model.bin.index.json"};

// What the names of shards, and of models on the hub, are made of.
constexpr bool is_name_character(char c) {
  return is_alphanumeric(c) || c == '-' || c == '_' || c == '.';
}

// Throws InputError if the folder has none of them.
std::filesystem::path first_of(std::span<const std::string_view> files,
                               const std::filesystem::path& folder);

// Refuses, by name, what the code in ../bert/ would compute wrongly.
BertConfig read_config(const JsonValue& json);

// `file` is one of vocabulary_files.
std::shared_ptr<const nlp::SubwordEncoder> read_encoder(const std::filesystem::path& file);

// `file` is one of weight_files.
Weights read_weights(const std::filesystem::path& file, const BertConfig& config);

// The files that `file` lists, if it is an index of shards. They are in its folder.
std::set<std::string> shards_of(const std::filesystem::path& file);

}  // namespace clotscan::models::neural
