// The LSTM and the CNNs, before they have learnt anything.
#include <algorithm>
#include <cmath>
#include <utility>

#include "embeddings/word_vectors.h"
#include "models/neural/nets/scorer.h"
#include "models/neural/training/blueprint.h"

namespace clotscan::models::neural {
namespace {

constexpr std::size_t window_overlap = 64;

NetShape shape_of(const NeuralMethod& method) {
  NetShape shape = method.learner == NeuralLearner::lstm  ? lstm_shape()
                   : method.learner == NeuralLearner::cnn ? cnn_shape()
                                                          : multi_cnn_shape();
  if (auto* lstm = std::get_if<LstmShape>(&shape.encoder)) {
    lstm->bidirectional = method.bidirectional;
    lstm->pooling = method.last_state ? Pooling::last : Pooling::max;
  }
  if (method.word_vectors) shape.embedding = method.word_vectors->columns();
  return shape;
}

void add_encoder(Weights& weights, const LstmShape& shape, std::size_t inputs, Rng& rng) {
  const double bound = 1 / std::sqrt(static_cast<double>(shape.units));
  const std::size_t gates = 4 * shape.units;
  for (const std::string suffix : {"", "_reverse"}) {
    weights["lstm.weight_ih_l0" + suffix] = random_tensor({gates, inputs}, bound, rng);
    weights["lstm.weight_hh_l0" + suffix] = random_tensor({gates, shape.units}, bound, rng);
    Tensor bias{{gates}, std::vector<float>(gates)};
    weights["lstm.bias_hh_l0" + suffix] = bias;
    // As in Keras, the forget gate starts open.
    std::ranges::fill(std::span(bias.values).subspan(shape.units, shape.units), 1.0F);
    weights["lstm.bias_ih_l0" + suffix] = std::move(bias);
    if (!shape.bidirectional) break;
  }
}

void add_encoder(Weights& weights, const CnnShape& shape, std::size_t inputs, Rng& rng) {
  for (std::size_t i = 0; i < shape.widths.size(); ++i) {
    add_layer(weights, fmt::format("convolutions.{}", i), {shape.filters, inputs, shape.widths[i]},
              rng);
  }
}

class NetBlueprint final : public Blueprint {
 public:
  NetBlueprint(const NeuralMethod& method, NetVocabulary vocabulary)
      : method_(method), shape_(shape_of(method)), vocabulary_(std::move(vocabulary)) {}

  [[nodiscard]] Architecture architecture() const override {
    return {.shape = shape_,
            .dropout = method_.learner == NeuralLearner::cnn ? 0.1 : 0.5,
            .embedding_dropout = 0.2,
            .frozen_embedding = method_.freeze_vectors};
  }

  [[nodiscard]] Weights first_weights(std::size_t classes, Rng rng) const override {
    Weights weights{{"embedding.weight", first_embedding(rng)}};
    std::visit([&](const auto& encoder) { add_encoder(weights, encoder, shape_.embedding, rng); },
               shape_.encoder);
    if (shape_.dense > 0) add_layer(weights, "dense", {shape_.dense, shape_.features()}, rng);
    add_layer(weights, "classifier", {classes, shape_.dense > 0 ? shape_.dense : shape_.features()},
              rng);
    return weights;
  }

  [[nodiscard]] std::vector<Window> windows(std::string_view text) override {
    text_.assign(text);
    Window ids;
    vocabulary_.encode(text_, scratch_, ids);
    std::vector<Window> windows;
    for (std::span<const TokenId> rest = ids;; rest = rest.subspan(net_window - window_overlap)) {
      const auto window = rest.first(std::min(rest.size(), net_window));
      windows.emplace_back(window.begin(), window.end());
      if (rest.size() <= net_window) return windows;
    }
  }

  [[nodiscard]] std::unique_ptr<const Scorer> scorer(Weights weights) const override {
    return net_scorer({shape_, vocabulary_, std::move(weights)});
  }

 private:
  [[nodiscard]] Tensor first_embedding(Rng& rng) const {
    Tensor table = random_tensor({vocabulary_.size(), shape_.embedding}, 0.1, rng);
    std::fill_n(&table.values[padding_token * shape_.embedding], shape_.embedding, 0.0F);
    if (method_.word_vectors &&
        vocabulary_.copy_vectors(*method_.word_vectors, table.values) == 0) {
      throw InputError("the vectors have none of the reports' common words; choose other vectors");
    }
    return table;
  }

  const NeuralMethod& method_;
  NetShape shape_;
  NetVocabulary vocabulary_;
  nlp::TokenizedText text_;
  NetVocabulary::Scratch scratch_;
};

}  // namespace

std::unique_ptr<Blueprint> net_blueprint(const NeuralMethod& method, const Lessons& lessons,
                                         embeddings::Preprocessing preprocessing,
                                         std::size_t threads) {
  std::vector<std::size_t> part(lessons.taught.begin(), lessons.taught.end());
  part.insert(part.end(), lessons.untaught.begin(), lessons.untaught.end());
  const VocabularyOptions options{
      .preprocessing = method.word_vectors ? method.word_vectors->preprocessing() : preprocessing,
      .min_patients = method.min_patients,
      .subwords = method.subwords > 0,
      .pieces = method.subwords,
      .cut = method.cut};
  return std::make_unique<NetBlueprint>(
      method, NetVocabulary::fit(lessons.reports, part, options, threads));
}

}  // namespace clotscan::models::neural
