// config.json: the shape of the model.
#include <fmt/ranges.h>

#include <algorithm>

#include "models/neural/checkpoint/mapped_file.h"
#include "models/neural/checkpoint/parts.h"

namespace clotscan::models::neural {
namespace {

constexpr std::size_t largest = 1 << 22;
constexpr std::size_t most_layers = 128;
constexpr std::size_t fewest_tokens = 16;

// The first choice is what an absent setting means: early checkpoints such as BioBERT's name none.
std::string_view choice(const JsonValue& json, std::string_view name,
                        std::initializer_list<std::string_view> known) {
  if (!json[name]) return *known.begin();
  const auto* found = std::ranges::find(known, json[name].text());
  if (found == known.end()) {
    throw InputError("{}: {} is {}, which is not supported; use a checkpoint with {}", json.file(),
                     name, shown(json[name].text()), fmt::join(known, " or "));
  }
  return *found;
}

}  // namespace

BertConfig read_config(const JsonValue& json) {
  const auto require = [&](bool holds, std::string_view fault) {
    if (!holds) throw InputError("{}: {}; use another checkpoint", json.file(), fault);
  };
  const auto size = [&](std::string_view name, std::size_t most = largest) {
    const std::size_t value = json[name].count();
    require(value >= 1 && value <= most, fmt::format("{} is not from 1 to {}", name, most));
    return value;
  };
  const bool is_bert = choice(json, "model_type", {"bert", "xlm-roberta"}) == "bert";
  choice(json, "hidden_act", {"gelu"});
  choice(json, "position_embedding_type", {"absolute"});
  require(!json["is_decoder"] || !json["is_decoder"].flag(), "a decoder is not supported");
  require(!json["auto_map"], "a model that brings its own code (auto_map) is not supported");

  BertConfig config{.vocabulary = size("vocab_size"),
                    .hidden = size("hidden_size"),
                    .layers = size("num_hidden_layers", most_layers),
                    .heads = size("num_attention_heads"),
                    .intermediate = size("intermediate_size"),
                    .positions = size("max_position_embeddings"),
                    .token_types = size("type_vocab_size")};
  if (!is_bert) config.first_position = (json["pad_token_id"] ? size("pad_token_id") : 1) + 1;
  if (const JsonValue epsilon = json["layer_norm_eps"]) {
    require(epsilon.real() > 0 && epsilon.real() < 1, "layer_norm_eps is not between 0 and 1");
    config.norm_epsilon = static_cast<float>(epsilon.real());
  }
  require(config.hidden % config.heads == 0, "num_attention_heads does not divide hidden_size");
  require(config.positions >= config.first_position + fewest_tokens,
          fmt::format("it reads fewer than {} tokens", fewest_tokens));
  return config;
}

}  // namespace clotscan::models::neural
