// A pretrained checkpoint with a new head, before it is fine-tuned.
#include <algorithm>
#include <utility>

#include "models/neural/bert/scorer.h"
#include "models/neural/checkpoint/checkpoint.h"
#include "models/neural/training/blueprint.h"

namespace clotscan::models::neural {
namespace {

class BertBlueprint final : public Blueprint {
 public:
  BertBlueprint(const NeuralMethod& method, std::size_t background)
      : checkpoint_(*method.checkpoint),
        windowing_{.tokens = std::min(method.cut.value_or(Windowing().tokens),
                                      checkpoint_.config.max_tokens()),
                   .cut = method.cut.has_value(),
                   .background = background},
        int8_(method.int8) {}

  // The rows of a tuned table of words would tell which words the reports had.
  [[nodiscard]] Architecture architecture() const override {
    return {.shape = BertShape{checkpoint_.config, windowing_.background},
            .dropout = 0.1,
            .frozen_embedding = true};
  }

  [[nodiscard]] Weights first_weights(std::size_t classes, Rng rng) const override {
    Weights weights = checkpoint_.weights;
    const std::size_t hidden = checkpoint_.config.hidden;
    if (!weights.contains("pooler.dense.weight")) {
      add_layer(weights, "pooler.dense", {hidden, hidden}, rng);
    }
    add_layer(weights, "classifier", {classes, hidden}, rng);
    return weights;
  }

  [[nodiscard]] std::vector<Window> windows(std::string_view text) override {
    return split_into_windows(text, *checkpoint_.encoder, windowing_);
  }

  [[nodiscard]] std::unique_ptr<const Scorer> scorer(Weights weights) const override {
    return bert_scorer(
        {checkpoint_.config, std::move(weights), checkpoint_.encoder, windowing_, int8_});
  }

 private:
  const Checkpoint& checkpoint_;
  Windowing windowing_;
  bool int8_;
};

}  // namespace

std::unique_ptr<Blueprint> bert_blueprint(const NeuralMethod& method, std::size_t background) {
  return std::make_unique<BertBlueprint>(method, background);
}

}  // namespace clotscan::models::neural
