// Picks the encoder's tensors out of whatever model was saved round it.
#include <fmt/ranges.h>

#include <algorithm>

#include "models/neural/checkpoint/parts.h"
#include "models/neural/checkpoint/stored_tensor.h"

namespace clotscan::models::neural {
namespace {

constexpr std::string_view word_table = "embeddings.word_embeddings.weight";

using Shapes = std::map<std::string, std::vector<std::size_t>>;

Shapes shapes_of(const BertConfig& config, bool has_pooler) {
  const std::size_t hidden = config.hidden;
  Shapes shapes{{std::string(word_table), {config.vocabulary, hidden}},
                {"embeddings.position_embeddings.weight", {config.positions, hidden}},
                {"embeddings.token_type_embeddings.weight", {config.token_types, hidden}}};
  const auto add = [&](const std::string& name, const std::vector<std::size_t>& shape) {
    shapes[name + ".weight"] = shape;
    shapes[name + ".bias"] = {shape.front()};
  };
  add("embeddings.LayerNorm", {hidden});
  for (std::size_t index = 0; index < config.layers; ++index) {
    const std::string layer = fmt::format("encoder.layer.{}.", index);
    for (const char* part : {"self.query", "self.key", "self.value", "output.dense"}) {
      add(layer + "attention." + part, {hidden, hidden});
    }
    add(layer + "attention.output.LayerNorm", {hidden});
    add(layer + "intermediate.dense", {config.intermediate, hidden});
    add(layer + "output.dense", {hidden, config.intermediate});
    add(layer + "output.LayerNorm", {hidden});
  }
  if (has_pooler) add("pooler.dense", {hidden, hidden});
  return shapes;
}

// TensorFlow's names, which the first checkpoints kept.
std::string old_name(const std::string& name) {
  const std::string stem = name.substr(0, name.rfind('.'));
  return stem + (name.ends_with(".weight") ? ".gamma" : ".beta");
}

// Such as "bert." or "roberta.", where a head was saved too.
std::string prefix_of(const StoredTensors& stored) {
  for (const auto& [name, tensor] : stored) {
    if (name.ends_with(word_table)) return name.substr(0, name.size() - word_table.size());
  }
  return {};
}

}  // namespace

std::set<std::string> shards_of(const std::filesystem::path& file) {
  constexpr std::size_t most_shards = 100;
  if (file.extension() != ".json") return {};
  std::set<std::string> shards;
  JsonValue::read(file)["weight_map"].for_each_member([&](const auto&, const JsonValue& shard) {
    const std::string name = shard.text();
    const bool is_plain = std::ranges::all_of(name, is_name_character) &&
                          (name.ends_with(".safetensors") || name.ends_with(".bin"));
    if (!is_plain) refuse_damaged(file.native(), "a shard named " + shown(name));
    shards.insert(name);
  });
  if (shards.empty() || shards.size() > most_shards) {
    refuse_damaged(file.native(), fmt::format("no shards, or over {}", most_shards));
  }
  return shards;
}

Weights read_weights(const std::filesystem::path& file, const BertConfig& config) {
  std::set<std::string> shards = shards_of(file);
  if (shards.empty()) shards.insert(file.filename());
  StoredTensors stored;
  std::size_t file_bytes = 0;
  for (const std::string& shard : shards) {
    const auto mapped = std::make_shared<const MappedFile>(file.parent_path() / shard);
    file_bytes += mapped->bytes().size();
    stored.merge(shard.ends_with(".bin") ? read_torch_file(mapped) : read_safetensors(mapped));
  }

  const std::string prefix = prefix_of(stored);
  Weights weights;
  std::size_t numbers = 0;
  for (const auto& [name, shape] :
       shapes_of(config, stored.contains(prefix + "pooler.dense.weight"))) {
    auto found = stored.find(prefix + name);
    if (found == stored.end()) found = stored.find(prefix + old_name(name));
    if (found == stored.end() || found->second.shape != shape) {
      throw InputError("{} has no {} of size {}, which {} calls for; take both from one checkpoint",
                       file.string(), name, fmt::join(shape, " x "), config_file);
    }
    numbers += (weights[name] = to_floats(found->second, name)).values.size();
    // Tensors may share their numbers, but a small file must not fill the memory.
    if (numbers > file_bytes) refuse_damaged(file.native(), "more weights than it has bytes");
  }
  return weights;
}

}  // namespace clotscan::models::neural
