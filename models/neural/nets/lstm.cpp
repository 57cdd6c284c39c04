// A token's share of the gates is looked up. The recurrent product, which is then nearly all of the
// work, is done in 16 bits: twice the rate, on half the memory.
#include <algorithm>
#include <array>
#include <cmath>
#include <limits>

#include "models/neural/nets/encoder.h"
#include "models/neural/nets/kernels.h"

namespace clotscan::models::neural {
namespace {

constexpr std::size_t gate_kinds = 4;
constexpr std::size_t tanh_gate = 2;
constexpr std::size_t most_abreast = 8;  // Reports that share one pass over the weights.

// PyTorch's rows of gates as the kernel wants them: each kind in whole blocks, sigmoids halved.
std::vector<float> arrange(std::span<const float> rows, std::size_t units) {
  const std::size_t kind_size = rows.size() / gate_kinds;
  const std::size_t padded_size = kind_size / units * in_whole_blocks(units);
  std::vector<float> arranged(gate_kinds * padded_size);
  for (std::size_t kind = 0; kind < gate_kinds; ++kind) {
    std::ranges::transform(rows.subspan(kind * kind_size, kind_size), &arranged[kind * padded_size],
                           [&](float weight) { return kind == tanh_gate ? weight : weight / 2; });
  }
  return arranged;
}

// The finest step at which a weight fits in 16 bits, and no sum of products can pass 32.
double step_of(std::span<const float> row) {
  double greatest = 0;
  double total = 0;
  for (const float weight : row) {
    greatest = std::max<double>(greatest, std::abs(weight));
    total += std::abs(weight);
  }
  constexpr std::size_t room_to_round = widest_layer;
  constexpr std::size_t most_total =
      (std::numeric_limits<std::int32_t>::max() / fixed_one) - room_to_round;
  return std::max({greatest / std::numeric_limits<std::int16_t>::max(), total / most_total,
                   std::numeric_limits<double>::min()});
}

Dense input_product(std::size_t units, std::size_t inputs, const Weights& weights,
                    const std::string& suffix) {
  const std::size_t gates = gate_kinds * units;
  const auto first = tensor_of_shape(weights, "lstm.bias_ih_l0" + suffix, {gates});
  const auto second = tensor_of_shape(weights, "lstm.bias_hh_l0" + suffix, {gates});
  std::vector<float> bias(gates);
  std::ranges::transform(first, second, bias.begin(), std::plus());
  return {arrange(tensor_of_shape(weights, "lstm.weight_ih_l0" + suffix, {gates, inputs}), units),
          arrange(bias, units), inputs};
}

class Direction {
 public:
  Direction(const LstmShape& shape, Embedding embedding, const Weights& weights, bool backward)
      : shape_(shape),
        stride_(in_whole_blocks(shape.units)),
        backward_(backward),
        inputs_(embedding.rows,
                input_product(shape.units, embedding.dimensions, weights, suffix())),
        weights_(gate_kinds * stride_ * stride_),
        scales_(gate_kinds * stride_) {
    const std::size_t units = shape.units;
    const std::vector<float> rows = arrange(
        tensor_of_shape(weights, "lstm.weight_hh_l0" + suffix(), {gate_kinds * units, units}),
        units);
    for (std::size_t gate = 0; gate < scales_.size(); ++gate) {
      const std::span<const float> row = std::span(rows).subspan(gate * units, units);
      const double step = step_of(row);
      scales_[gate] = static_cast<float>(step / fixed_one);
      std::int16_t* const first = &weights_[place_of_weights(gate, stride_)];
      for (std::size_t unit = 0; unit < units; ++unit) {
        first[(unit / 2 * 2 * block_floats) + (unit % 2)] =
            static_cast<std::int16_t>(std::lround(row[unit] / step));
      }
    }
  }

  // When a report ends the next takes its place, so reports of any lengths run side by side.
  void pool(std::span<const Tokens> reports, Rows<float> features,
            NetEncoder::Scratch& scratch) const {
    std::array<LstmState, most_abreast> states = lay_out(scratch);
    std::array<Place, most_abreast> places;
    std::array<nlp::TokenId, most_abreast> ids{};
    std::size_t running = 0;
    std::size_t next = 0;
    for (bool downwards = false; running > 0 || next < reports.size(); downwards = !downwards) {
      for (; running < most_abreast && next < reports.size(); ++running) {
        places[running] = {.report = next++};
        reset(states[running]);
      }
      for (std::size_t i = 0; i < running; ++i) {
        const Tokens tokens = reports[places[i].report];
        const std::size_t read = places[i].read++;
        ids[i] = tokens[backward_ ? tokens.size() - 1 - read : read];
      }
      const auto rows = inputs_.look_up({ids.data(), running}, scratch.folded);
      for (std::size_t i = 0; i < running; ++i) states[i].input = rows[i];
      step_lstm({stride_, weights_.data(), scales_.data()}, {states.data(), running},
                shape_.pooling == Pooling::max, downwards);

      for (std::size_t i = running; i-- > 0;) {
        if (places[i].read < reports[places[i].report].size()) continue;
        std::copy_n(states[i].pooled, shape_.units,
                    features[places[i].report] + (backward_ ? shape_.units : 0));
        --running;
        std::swap(states[i], states[running]);
        std::swap(places[i], places[running]);
      }
    }
  }

 private:
  struct Place {
    std::size_t report = 0;
    std::size_t read = 0;
  };

  [[nodiscard]] std::string suffix() const { return backward_ ? "_reverse" : ""; }

  std::array<LstmState, most_abreast> lay_out(NetEncoder::Scratch& scratch) const {
    const std::size_t floats = (2 + gate_kinds) * stride_;
    scratch.floats.resize(most_abreast * floats);
    scratch.shorts.resize(most_abreast * stride_);
    std::array<LstmState, most_abreast> states{};
    for (std::size_t i = 0; i < most_abreast; ++i) {
      float* const own = &scratch.floats[i * floats];
      states[i] = {.gates = own + (2 * stride_),
                   .cell = own,
                   .pooled = own + stride_,
                   .output = &scratch.shorts[i * stride_]};
    }
    return states;
  }

  void reset(const LstmState& state) const {
    std::fill_n(state.cell, stride_, 0);
    std::fill_n(state.pooled, stride_, -1);
    std::fill_n(state.output, stride_, 0);
  }

  LstmShape shape_;
  std::size_t stride_;
  bool backward_;
  FoldedEmbedding inputs_;
  hwy::AlignedVector<std::int16_t> weights_;
  hwy::AlignedVector<float> scales_;
};

class Lstm final : public NetEncoder {
 public:
  Lstm(const LstmShape& shape, Embedding embedding, const Weights& weights) {
    directions_.emplace_back(shape, embedding, weights, false);
    if (shape.bidirectional) directions_.emplace_back(shape, embedding, weights, true);
  }

  void pool(std::span<const Tokens> reports, Rows<float> features,
            Scratch& scratch) const override {
    for (const Direction& direction : directions_) direction.pool(reports, features, scratch);
  }

 private:
  std::vector<Direction> directions_;
};

}  // namespace

std::unique_ptr<const NetEncoder> net_encoder(const LstmShape& shape, Embedding embedding,
                                              const Weights& weights) {
  return std::make_unique<Lstm>(shape, embedding, weights);
}

}  // namespace clotscan::models::neural
