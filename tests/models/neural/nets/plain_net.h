// Random nets, and what shape.h says that they compute, written out plainly in double precision.
#pragma once

#include <algorithm>
#include <cmath>
#include <numeric>
#include <string>
#include <vector>

#include "corpora/rng.h"
#include "models/neural/nets/scorer.h"

namespace clotscan::models::neural {

inline Weights random_weights(const NetShape& shape, std::size_t tokens, std::size_t classes,
                              Rng& rng) {
  Weights weights;
  const auto add = [&](const std::string& name, const std::vector<std::size_t>& extents) {
    const std::size_t size = std::reduce(extents.begin(), extents.end(), 1UL, std::multiplies());
    const std::size_t inputs = name == "embedding.weight" ? 1 : size / extents.front();
    Tensor& tensor = weights[name] = {extents, std::vector<float>(size)};
    for (float& value : tensor.values) {
      const double even = (static_cast<double>(rng.below(2001)) / 1000) - 1;
      value = static_cast<float>(1.5 * even / std::sqrt(static_cast<double>(inputs)));
    }
  };
  add("embedding.weight", {tokens, shape.embedding});
  std::fill_n(weights["embedding.weight"].values.begin(), shape.embedding, 0);
  if (const auto* lstm = std::get_if<LstmShape>(&shape.encoder)) {
    for (std::size_t direction = 0; direction < lstm->features() / lstm->units; ++direction) {
      const std::string suffix = direction == 0 ? "" : "_reverse";
      add("lstm.weight_ih_l0" + suffix, {4 * lstm->units, shape.embedding});
      add("lstm.weight_hh_l0" + suffix, {4 * lstm->units, lstm->units});
      add("lstm.bias_ih_l0" + suffix, {4 * lstm->units});
      add("lstm.bias_hh_l0" + suffix, {4 * lstm->units});
    }
  } else {
    const auto& cnn = std::get<CnnShape>(shape.encoder);
    for (std::size_t i = 0; i < cnn.widths.size(); ++i) {
      add(fmt::format("convolutions.{}.weight", i), {cnn.filters, shape.embedding, cnn.widths[i]});
      add(fmt::format("convolutions.{}.bias", i), {cnn.filters});
    }
  }
  if (shape.dense > 0) {
    add("dense.weight", {shape.dense, shape.features()});
    add("dense.bias", {shape.dense});
  }
  add("classifier.weight", {classes, shape.dense > 0 ? shape.dense : shape.features()});
  add("classifier.bias", {classes});
  return weights;
}

class PlainNet {
 public:
  using Values = std::vector<double>;

  explicit PlainNet(const Net& net) : net_(net) {}

  [[nodiscard]] Values probabilities(const std::vector<TokenId>& ids) const {
    Values values =
        std::visit([&](const auto& shape) { return pool(shape, ids); }, net_.shape.encoder);
    if (net_.shape.dense > 0) {
      values = linear("dense.weight", "dense.bias", values);
      for (double& value : values) value = std::max(value, 0.0);
    }
    values = linear("classifier.weight", "classifier.bias", values);
    learners::softmax(values);
    return values;
  }

 private:
  [[nodiscard]] Values embed(TokenId id) const {
    const float* row = &net_.weights.at("embedding.weight").values.at(id * net_.shape.embedding);
    return {row, row + net_.shape.embedding};
  }

  [[nodiscard]] Values linear(const std::string& weight, const std::string& bias,
                              const Values& in) const {
    const float* row = net_.weights.at(weight).values.data();
    Values out;
    for (const double start : net_.weights.at(bias).values) {
      out.push_back(std::inner_product(in.data(), in.data() + in.size(), row, start));
      row += in.size();
    }
    return out;
  }

  [[nodiscard]] Values pool(const CnnShape& shape, const std::vector<TokenId>& ids) const {
    Values features(shape.features());
    for (std::size_t layer = 0; layer < shape.widths.size(); ++layer) {
      const std::size_t width = shape.widths[layer];
      std::vector<TokenId> padded(ids.size() + (2 * width), padding_token);
      std::ranges::copy(ids, &padded[width]);
      for (std::size_t start = 0; start + width <= padded.size(); ++start) {
        Values window(net_.shape.embedding * width);
        for (std::size_t k = 0; k < width; ++k) {
          const Values row = embed(padded[start + k]);
          for (std::size_t i = 0; i < row.size(); ++i) window[(i * width) + k] = row[i];
        }
        const std::string name = fmt::format("convolutions.{}.", layer);
        double* feature = &features[layer * shape.filters];
        for (const double sum : linear(name + "weight", name + "bias", window)) {
          *feature = std::max(*feature, sum);
          ++feature;
        }
      }
    }
    return features;
  }

  [[nodiscard]] Values pool(const LstmShape& shape, std::vector<TokenId> ids) const {
    Values features = run(shape, ids, "");
    if (shape.bidirectional) {
      std::ranges::reverse(ids);
      std::ranges::copy(run(shape, ids, "_reverse"), std::back_inserter(features));
    }
    return features;
  }

  [[nodiscard]] Values run(const LstmShape& shape, const std::vector<TokenId>& ids,
                           const std::string& suffix) const {
    Values cell(shape.units);
    Values output(shape.units);
    Values greatest(shape.units, -2);
    for (const TokenId id : ids) {
      const Values x = linear("lstm.weight_ih_l0" + suffix, "lstm.bias_ih_l0" + suffix, embed(id));
      const Values h = linear("lstm.weight_hh_l0" + suffix, "lstm.bias_hh_l0" + suffix, output);
      for (std::size_t i = 0; i < shape.units; ++i) {
        const auto gate = [&](std::size_t k) {
          return x[(k * shape.units) + i] + h[(k * shape.units) + i];
        };
        const auto sigmoid = [&](std::size_t k) { return 1 / (1 + std::exp(-gate(k))); };
        cell[i] = (sigmoid(1) * cell[i]) + (sigmoid(0) * std::tanh(gate(2)));
        output[i] = sigmoid(3) * std::tanh(cell[i]);
        greatest[i] = std::max(greatest[i], output[i]);
      }
    }
    return shape.pooling == Pooling::max ? greatest : output;
  }

  const Net& net_;
};

}  // namespace clotscan::models::neural
