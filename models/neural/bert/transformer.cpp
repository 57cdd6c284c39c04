#include "models/neural/bert/transformer.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <string>
#include <variant>

#include "corpora/parallel.h"
#include "models/neural/kernels/int8_dense.h"

namespace clotscan::models::neural {
namespace {

// Rows that go through a layer's products together, while they are still in the cache.
constexpr std::size_t block_rows = 128;

class Linear {
 public:
  Linear(const Weights& weights, const std::string& name, std::size_t outputs, std::size_t inputs,
         Precision precision) {
    const auto matrix = tensor_of_shape(weights, name + ".weight", {outputs, inputs});
    const auto bias = tensor_of_shape(weights, name + ".bias", {outputs});
    if (precision == Precision::int8) {
      layer_.emplace<Int8Dense>(matrix, bias, inputs);
    } else {
      layer_.emplace<Dense>(matrix, bias, inputs);
    }
  }

  void operator()(Rows<const float> in, Rows<float> out) const {
    std::visit([&](const auto& layer) { layer.apply(in, out); }, layer_);
  }

 private:
  std::variant<Dense, Int8Dense> layer_;
};

LayerNorm norm_of(const Weights& weights, const std::string& owner, const BertConfig& config) {
  return {tensor_of_shape(weights, owner + ".LayerNorm.weight", {config.hidden}),
          tensor_of_shape(weights, owner + ".LayerNorm.bias", {config.hidden}),
          config.norm_epsilon};
}

// Memory for rows, which grows as needed.
class Table {
 public:
  Rows<float> rows(std::size_t count, std::size_t width) {
    // The extra line keeps neighbouring rows in different sets of the cache.
    const std::size_t stride = Dense::padded(width) + Dense::panel;
    if (values_.size() < count * stride) values_.resize(count * stride);
    return {values_.data(), count, stride};
  }

 private:
  hwy::AlignedVector<float> values_;
};

Rows<float> from_column(Rows<float> rows, std::size_t column) {
  return {rows.data + column, rows.count, rows.stride};
}

}  // namespace

struct Transformer::Layer {
  Linear query, key, value, mix;
  LayerNorm mix_norm;
  Linear expand, contract;
  LayerNorm contract_norm;
};

// One call's memory. Attention needs whole windows, and all else needs one row at a time.
class Transformer::Pass {
 public:
  Pass(const Transformer& model, std::span<const Window> windows, std::size_t threads)
      : model_(model), config_(model.config_), scratch_(threads) {
    for (const Window& window : windows) starts_.push_back(starts_.back() + window.size());
    states_ = memory_[0].rows(starts_.back(), config_.hidden);
    queries_ = memory_[1].rows(starts_.back(), config_.hidden);
    keys_ = memory_[2].rows(starts_.back(), config_.hidden);
    values_ = memory_[3].rows(starts_.back(), config_.hidden);
    for (std::size_t i = 0; i < windows.size(); ++i) embed(windows[i], starts_[i]);
  }

  std::vector<float> run() {
    const std::vector<Layer>& layers = model_.layers_;
    for (std::size_t i = 0; i < layers.size(); ++i) {
      const bool last = i + 1 == layers.size();
      for_each_block([&](std::size_t first, std::size_t count, Scratch& scratch) {
        const auto states = states_.part(first, count);
        const auto queries = queries_.part(first, count);
        if (i > 0) digest(layers[i - 1], queries, states, scratch);
        if (!last) layers[i].query(states, queries);
        layers[i].key(states, keys_.part(first, count));
        layers[i].value(states, values_.part(first, count));
      });
      if (!last) {
        attend([&](std::size_t window) { return of_window(queries_, window); });
      }
    }
    return finish_first_tokens(layers.back());
  }

 private:
  struct Scratch {
    Table wide, narrow;
    Dense product;
  };

  [[nodiscard]] std::size_t window_count() const { return starts_.size() - 1; }
  [[nodiscard]] Rows<float> of_window(Rows<float> all, std::size_t window) const {
    return all.part(starts_[window], starts_[window + 1] - starts_[window]);
  }

  void embed(const Window& window, std::size_t start) {
    for (std::size_t i = 0; i < window.size(); ++i) {
      float* state = states_[start + i];
      std::ranges::copy(model_.words_.subspan(window[i] * config_.hidden, config_.hidden), state);
      add_and_normalize(state, &model_.positions_[i * config_.hidden], model_.norm_);
    }
  }

  // The blocks are of one size, and as many for each thread.
  void for_each_block(const auto& body) {
    const std::size_t threads = scratch_.size();
    const std::size_t rows = states_.count;
    const std::size_t blocks = threads * (1 + ((rows - 1) / (threads * block_rows)));
    parallel_for(blocks, threads, [&](std::size_t block, std::size_t worker) {
      const std::size_t first = block * rows / blocks;
      body(first, ((block + 1) * rows / blocks) - first, scratch_[worker]);
    });
  }

  // Replaces each window's queries with what they gather from it.
  void attend(const auto& queries_of) {
    const std::size_t width = config_.hidden / config_.heads;
    const float scale = 1 / std::sqrt(static_cast<float>(width));
    const auto attend_head = [&](std::size_t index, std::size_t worker) {
      auto& [wide, narrow, product] = scratch_[worker];
      const std::size_t window = index / config_.heads;
      const std::size_t column = index % config_.heads * width;
      const auto queries = from_column(queries_of(window), column);
      const auto keys = from_column(of_window(keys_, window), column);

      const auto scores = wide.rows(queries.count, keys.count);
      product.assign_by_output(keys, width);
      product.apply(queries, scores);
      for (std::size_t i = 0; i < scores.count; ++i) softmax({scores[i], keys.count}, scale);

      const auto gathered = narrow.rows(queries.count, width);
      product.assign_by_input(from_column(of_window(values_, window), column), width);
      product.apply(scores, gathered);
      for (std::size_t i = 0; i < gathered.count; ++i) std::copy_n(gathered[i], width, queries[i]);
    };
    parallel_for(window_count() * config_.heads, scratch_.size(), attend_head);
  }

  // The rest of a layer, after attention.
  void digest(const Layer& layer, Rows<const float> gathered, Rows<float> states,
              Scratch& scratch) const {
    const auto change = scratch.narrow.rows(states.count, config_.hidden);
    const auto add_change = [&](const LayerNorm& norm) {
      for (std::size_t i = 0; i < states.count; ++i) add_and_normalize(states[i], change[i], norm);
    };
    layer.mix(gathered, change);
    add_change(layer.mix_norm);

    const auto expanded = scratch.wide.rows(states.count, config_.intermediate);
    layer.expand(states, expanded);
    for (std::size_t i = 0; i < states.count; ++i) gelu({expanded[i], config_.intermediate});
    layer.contract(expanded, change);
    add_change(layer.contract_norm);
  }

  // Nothing reads the other tokens after the last layer.
  std::vector<float> finish_first_tokens(const Layer& layer) {
    const auto states = states_.part(0, window_count());
    const auto queries = queries_.part(0, window_count());
    for (std::size_t i = 1; i < states.count; ++i) {
      std::copy_n(states_[starts_[i]], config_.hidden, states[i]);
    }
    layer.query(states, queries);
    attend([&](std::size_t window) { return queries.part(window, 1); });
    digest(layer, queries, states, scratch_.front());

    std::vector<float> result;
    for (std::size_t i = 0; i < states.count; ++i) {
      result.insert(result.end(), states[i], states[i] + config_.hidden);
    }
    return result;
  }

  const Transformer& model_;
  const BertConfig& config_;
  std::vector<std::size_t> starts_{0};  // Each window's first row, and then the end.
  std::array<Table, 4> memory_;
  Rows<float> states_{}, queries_{}, keys_{}, values_{};
  std::vector<Scratch> scratch_;  // For each thread.
};

Transformer::Transformer(const BertConfig& config, const Weights& weights, Precision precision)
    : config_(config), norm_(norm_of(weights, "embeddings", config)) {
  const std::size_t hidden = config.hidden;
  if (config.layers == 0 || config.heads == 0 || hidden % config.heads != 0 ||
      config.first_position >= config.positions || !(config.norm_epsilon > 0)) {
    throw InputError("the model's sizes do not fit one another");
  }
  const auto table = [&](std::string_view kind, std::size_t rows) {
    return tensor_of_shape(weights, fmt::format("embeddings.{}_embeddings.weight", kind),
                           {rows, hidden});
  };
  words_ = table("word", config.vocabulary);
  const auto type = table("token_type", config.token_types);
  const auto positions = table("position", config.positions);
  for (std::size_t i = config.first_position * hidden; i < positions.size(); ++i) {
    positions_.push_back(positions[i] + type[i % hidden]);
  }

  for (std::size_t i = 0; i < config.layers; ++i) {
    const std::string name = fmt::format("encoder.layer.{}.", i);
    const auto linear = [&](const char* part, std::size_t outputs, std::size_t inputs) {
      return Linear(weights, name + part, outputs, inputs, precision);
    };
    layers_.push_back({linear("attention.self.query", hidden, hidden),
                       linear("attention.self.key", hidden, hidden),
                       linear("attention.self.value", hidden, hidden),
                       linear("attention.output.dense", hidden, hidden),
                       norm_of(weights, name + "attention.output", config),
                       linear("intermediate.dense", config.intermediate, hidden),
                       linear("output.dense", hidden, config.intermediate),
                       norm_of(weights, name + "output", config)});
  }
}

Transformer::~Transformer() = default;

std::vector<float> Transformer::first_states(std::span<const Window> windows,
                                             std::size_t threads) const {
  return windows.empty() ? std::vector<float>() : Pass(*this, windows, threads).run();
}

}  // namespace clotscan::models::neural
