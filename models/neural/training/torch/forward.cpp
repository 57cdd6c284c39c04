#include "models/neural/training/torch/forward.h"

#include <ATen/core/grad_mode.h>
#include <ATen/ops/arange.h>
#include <ATen/ops/cat.h>
#include <ATen/ops/constant_pad_nd.h>
#include <ATen/ops/dropout.h>
#include <ATen/ops/embedding.h>
#include <ATen/ops/gelu.h>
#include <ATen/ops/layer_norm.h>
#include <ATen/ops/linear.h>
#include <ATen/ops/lstm.h>
#include <ATen/ops/scaled_dot_product_attention.h>
#include <ATen/ops/tensor.h>

#include <algorithm>
#include <cstdint>
#include <limits>
#include <vector>

namespace clotscan::models::neural {
namespace {

std::int64_t extent(std::size_t size) { return static_cast<std::int64_t>(size); }

at::Tensor drop(const at::Tensor& values, double share) {
  return at::dropout(values, share, at::GradMode::is_enabled());
}

at::Tensor linear(const Parameters& parameters, const std::string& name, const at::Tensor& in) {
  return at::linear(in, parameters.at(name + ".weight"), parameters.at(name + ".bias"));
}

// Windows side by side, with token 0 after the end of each.
struct Padded {
  at::Tensor ids;      // Windows x steps.
  at::Tensor lengths;  // Windows x 1.
  at::Tensor places;   // 0, 1, ... for the steps.

  [[nodiscard]] at::Tensor is_token() const { return places.lt(lengths); }
};

Padded pad(std::span<const Window* const> windows, std::size_t multiple, at::Device device) {
  std::vector<std::int64_t> lengths;
  for (const Window* window : windows) lengths.push_back(extent(window->size()));
  const std::size_t steps = (std::ranges::max(lengths) + multiple - 1) / multiple * multiple;
  std::vector<std::int64_t> ids(windows.size() * steps);
  for (std::size_t i = 0; i < windows.size(); ++i) std::ranges::copy(*windows[i], &ids[i * steps]);
  return {at::tensor(ids).view({-1, extent(steps)}).to(device),
          at::tensor(lengths).unsqueeze(1).to(device), at::arange(extent(steps)).to(device)};
}

at::Tensor lstm_direction(const LstmShape& shape, const Parameters& parameters,
                          const std::string& suffix, const Padded& padded, const at::Tensor& in) {
  std::vector<at::Tensor> weights;
  for (const char* name : {"weight_ih_l0", "weight_hh_l0", "bias_ih_l0", "bias_hh_l0"}) {
    weights.push_back(parameters.at(std::string("lstm.").append(name).append(suffix)));
  }
  const at::Tensor zeros = in.new_zeros({1, in.size(0), extent(shape.units)});
  const at::Tensor out =
      std::get<0>(at::lstm(in, {zeros, zeros}, weights, /*has_biases=*/true, /*num_layers=*/1,
                           /*dropout=*/0, /*train=*/at::GradMode::is_enabled(),
                           /*bidirectional=*/false, /*batch_first=*/true));
  const at::Tensor counts =
      shape.pooling == Pooling::max ? padded.is_token() : padded.places.eq(padded.lengths.sub(1));
  return out.masked_fill(counts.logical_not().unsqueeze(2), -std::numeric_limits<float>::infinity())
      .amax(1);
}

at::Tensor encode(const LstmShape& shape, const Parameters& parameters, const Padded& padded,
                  const at::Tensor& in) {
  at::Tensor forward = lstm_direction(shape, parameters, "", padded, in);
  if (!shape.bidirectional) return forward;
  // Each window is reversed within its own length, so that padding still comes last.
  const at::Tensor mirror = padded.lengths.sub(1).sub(padded.places).clamp_min(0);
  const at::Tensor reversed = in.gather(1, mirror.unsqueeze(2).expand_as(in));
  return at::cat({forward, lstm_direction(shape, parameters, "_reverse", padded, reversed)}, 1);
}

// One product for each width, since conv1d would compile a kernel for each size of batch.
at::Tensor encode(const CnnShape& shape, const Parameters& parameters, const Padded& /*padded*/,
                  const at::Tensor& in) {
  std::vector<at::Tensor> features;
  for (std::size_t i = 0; i < shape.widths.size(); ++i) {
    const std::string name = "convolutions." + std::to_string(i);
    const std::int64_t width = extent(shape.widths[i]);
    const at::Tensor filters = parameters.at(name + ".weight").transpose(1, 2).flatten(1);
    const at::Tensor wide = at::constant_pad_nd(in, {0, 0, width, width});
    std::vector<at::Tensor> shifted;
    shifted.reserve(shape.widths[i]);
    for (std::int64_t shift = 0; shift < width; ++shift) {
      shifted.push_back(wide.narrow(1, shift, wide.size(1) - width + 1));
    }
    const at::Tensor phrases = at::cat(shifted, 2).flatten(0, 1);
    const at::Tensor matches = filters.mm(phrases.t()).view({filters.size(0), in.size(0), -1});
    features.push_back(std::get<0>(matches.max(2)).t().add(parameters.at(name + ".bias")).relu());
  }
  return at::cat(features, 1);
}

at::Tensor features_of(const NetShape& shape, const Architecture& architecture,
                       const Parameters& parameters, std::span<const Window* const> windows) {
  const at::Tensor& table = parameters.at("embedding.weight");
  // oneDNN prepares an LSTM for each length that it meets.
  const Padded padded =
      pad(windows, std::holds_alternative<LstmShape>(shape.encoder) ? 8 : 1, table.device());
  const at::Tensor in =
      drop(at::embedding(table, padded.ids, /*padding_idx=*/0), architecture.embedding_dropout);
  return std::visit([&](const auto& encoder) { return encode(encoder, parameters, padded, in); },
                    shape.encoder);
}

class BertPass {
 public:
  BertPass(const BertConfig& config, double dropout, const Parameters& parameters)
      : config_(config), dropout_(dropout), parameters_(parameters) {}

  [[nodiscard]] at::Tensor logits(std::span<const Window* const> windows) const {
    const at::Tensor& words = parameters_.at("embeddings.word_embeddings.weight");
    const Padded padded = pad(windows, 1, words.device());
    at::Tensor hidden =
        at::embedding(words, padded.ids)
            .add(parameters_.at("embeddings.position_embeddings.weight")
                     .narrow(0, extent(config_.first_position), padded.ids.size(1)))
            .add(parameters_.at("embeddings.token_type_embeddings.weight").select(0, 0));
    hidden = drop(normalise("embeddings.LayerNorm", hidden), dropout_);
    const at::Tensor mask = padded.is_token().unsqueeze(1).unsqueeze(1);
    for (std::size_t i = 0; i < config_.layers; ++i) {
      // Of the last layer, only the first token is used.
      const at::Tensor asking = i + 1 == config_.layers ? hidden.narrow(1, 0, 1) : hidden;
      hidden = layer("encoder.layer." + std::to_string(i), asking, hidden, mask);
    }
    const at::Tensor pooled = linear(parameters_, "pooler.dense", hidden.select(1, 0)).tanh();
    return linear(parameters_, "classifier", drop(pooled, dropout_));
  }

 private:
  [[nodiscard]] at::Tensor normalise(const std::string& name, const at::Tensor& in) const {
    return at::layer_norm(in, {in.size(-1)}, parameters_.at(name + ".weight"),
                          parameters_.at(name + ".bias"), config_.norm_epsilon);
  }

  [[nodiscard]] at::Tensor add_back(const std::string& name, const at::Tensor& in,
                                    const at::Tensor& residual) const {
    return normalise(name + ".LayerNorm",
                     drop(linear(parameters_, name + ".dense", in), dropout_).add(residual));
  }

  [[nodiscard]] at::Tensor layer(const std::string& name, const at::Tensor& asking,
                                 const at::Tensor& all, const at::Tensor& mask) const {
    const auto heads = [&](const char* part, const at::Tensor& in) {
      return linear(parameters_, name + ".attention.self." + part, in)
          .unflatten(2, {extent(config_.heads), -1})
          .transpose(1, 2);
    };
    const at::Tensor queries = heads("query", asking);
    const at::Tensor keys = heads("key", all);
    const at::Tensor context =
        at::scaled_dot_product_attention(queries, keys, heads("value", all), mask);
    const at::Tensor attended =
        add_back(name + ".attention.output", context.transpose(1, 2).flatten(2), asking);
    return add_back(name + ".output",
                    at::gelu(linear(parameters_, name + ".intermediate.dense", attended)),
                    attended);
  }

  const BertConfig& config_;
  double dropout_;
  const Parameters& parameters_;
};

at::Tensor features_of(const BertShape& shape, const Architecture& architecture,
                       const Parameters& parameters, std::span<const Window* const> windows) {
  const at::Tensor logits =
      BertPass(shape.config, architecture.dropout, parameters).logits(windows);
  const std::int64_t background = extent(shape.background);
  return at::cat({logits.slice(1, 0, background), logits.slice(1, background + 1)}, 1)
      .sub(logits.narrow(1, background, 1));
}

}  // namespace

at::Tensor window_features(const Architecture& architecture, const Parameters& parameters,
                           std::span<const Window* const> windows) {
  return std::visit(
      [&](const auto& shape) { return features_of(shape, architecture, parameters, windows); },
      architecture.shape);
}

at::Tensor report_logits(const Architecture& architecture, const Parameters& parameters,
                         const at::Tensor& features) {
  if (const auto* bert = std::get_if<BertShape>(&architecture.shape)) {
    const std::int64_t background = extent(bert->background);
    return at::cat({features.slice(1, 0, background), features.new_zeros({features.size(0), 1}),
                    features.slice(1, background)},
                   1);
  }
  at::Tensor hidden = drop(features, architecture.dropout);
  if (std::get<NetShape>(architecture.shape).dense > 0) {
    hidden = linear(parameters, "dense", hidden).relu();
  }
  return linear(parameters, "classifier", hidden);
}

}  // namespace clotscan::models::neural
