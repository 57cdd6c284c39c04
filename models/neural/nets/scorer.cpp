#include "models/neural/nets/scorer.h"

#include <algorithm>
#include <cmath>
#include <optional>
#include <utility>

#include "models/neural/nets/encoder.h"

namespace clotscan::models::neural {
namespace {

constexpr std::string_view class_biases = "classifier.bias";

// Below this no net within the limits can overflow, so every probability is a number.
void check_sizes(const Weights& weights) {
  constexpr float greatest = 1e6F;
  for (const auto& [name, tensor] : weights) {
    const auto is_sound = [is_last = name == class_biases](float weight) {
      return is_last ? std::isfinite(weight) : std::abs(weight) <= greatest;
    };
    if (!std::ranges::all_of(tensor.values, is_sound))
      throw InputError("a weight is far too large");
  }
}

Embedding embedding_of(const Net& net) {
  const std::size_t dimensions = net.shape.embedding;
  const auto rows =
      tensor_of_shape(net.weights, "embedding.weight", {net.vocabulary.size(), dimensions});
  if (std::ranges::any_of(rows.first(dimensions), [](float weight) { return weight != 0; })) {
    throw InputError("the embedding of padding is not zero");
  }
  return {rows, dimensions};
}

Dense layer_of(const Weights& weights, const std::string& name, std::size_t inputs,
               std::size_t outputs) {
  return {tensor_of_shape(weights, name + ".weight", {outputs, inputs}),
          tensor_of_shape(weights, name + ".bias", {outputs}), inputs};
}

class NetScorer final : public Scorer {
 public:
  explicit NetScorer(Net net) : net_(std::move(net)) {
    const NetShape& shape = net_.shape;
    check_limits(shape);
    check_sizes(net_.weights);
    const auto biases = net_.weights.find(class_biases);
    if (biases == net_.weights.end()) throw InputError("the weights lack {}", class_biases);
    if (shape.dense > 0) dense_ = layer_of(net_.weights, "dense", shape.features(), shape.dense);
    classifier_ = layer_of(net_.weights, "classifier", dense_ ? shape.dense : shape.features(),
                           biases->second.values.size());
    encoder_ = std::visit(
        [&](const auto& encoder) { return net_encoder(encoder, embedding_of(net_), net_.weights); },
        shape.encoder);
  }

  [[nodiscard]] std::size_t class_count() const override { return classifier_.outputs(); }
  [[nodiscard]] std::unique_ptr<Batch> batch() const override {
    return std::make_unique<NetBatch>(*this);
  }

  void save(ArchiveWriter& out) const override {
    out.string(net_scorer_kind);
    neural::save(net_.shape, out);
    net_.vocabulary.save(out);
    neural::save(net_.weights, out);
  }

 private:
  class NetBatch final : public Batch {
   public:
    explicit NetBatch(const NetScorer& scorer) : scorer_(scorer) {}

    void add(const ReadReport& report) override {
      scorer_.net_.vocabulary.encode(report.tokens, words_, ids_);
      ends_.push_back(ids_.size());
      if (ends_.size() == most_waiting) score_waiting();
    }

    learners::Probabilities finish() override {
      if (!ends_.empty()) score_waiting();
      return {scorer_.class_count(), std::exchange(probabilities_, {})};
    }

   private:
    static constexpr std::size_t most_waiting = 128;

    Rows<float> room(std::vector<float>& floats, std::size_t width) const {
      floats.resize(ends_.size() * Dense::padded(width));
      return {floats.data(), ends_.size(), Dense::padded(width)};
    }

    void score_waiting() {
      reports_.clear();
      for (std::size_t start = 0; const std::size_t end : ends_) {
        reports_.emplace_back(ids_.data() + std::exchange(start, end), ids_.data() + end);
      }
      Rows<float> features = room(features_, scorer_.net_.shape.features());
      scorer_.encoder_->pool(reports_, features, scratch_);
      if (scorer_.dense_) {
        const Rows<float> hidden = room(hidden_, scorer_.dense_->outputs());
        scorer_.dense_->apply(features, hidden);
        for (float& value : hidden_) value = std::max(value, 0.F);
        features = hidden;
      }
      const std::size_t classes = scorer_.class_count();
      const Rows<float> logits = room(logits_, classes);
      scorer_.classifier_.apply(features, logits);
      for (std::size_t i = 0; i < logits.count; ++i) {
        probabilities_.insert(probabilities_.end(), logits[i], logits[i] + classes);
        learners::softmax(std::span(probabilities_).last(classes));
      }
      ids_.clear();
      ends_.clear();
    }

    const NetScorer& scorer_;
    NetVocabulary::Scratch words_;
    NetEncoder::Scratch scratch_;
    std::vector<TokenId> ids_;  // Of the waiting reports, end to end.
    std::vector<std::size_t> ends_;
    std::vector<Tokens> reports_;
    std::vector<float> features_;
    std::vector<float> hidden_;
    std::vector<float> logits_;
    std::vector<double> probabilities_;
  };

  Net net_;
  std::unique_ptr<const NetEncoder> encoder_;
  std::optional<Dense> dense_;
  Dense classifier_;
};

}  // namespace

std::unique_ptr<const Scorer> net_scorer(Net net) {
  return std::make_unique<NetScorer>(std::move(net));
}

Net load_net(ArchiveReader& in) {
  return {load_net_shape(in), NetVocabulary::load(in), load_weights(in)};
}

std::unique_ptr<const Scorer> load_net_scorer(ArchiveReader& in) {
  Net net = load_net(in);
  try {
    return net_scorer(std::move(net));
  } catch (const InputError& error) {
    in.refuse(error.what());
  }
}

}  // namespace clotscan::models::neural
