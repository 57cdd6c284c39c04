// What differs from one neural learner to the next, so that one loop can train them all.
#pragma once

#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "corpora/rng.h"
#include "models/neural/training/engine.h"
#include "models/neural/training/fit.h"

namespace clotscan::models::neural {

// The settings that suit a learner.
struct Habits {
  double learning_rate = 0;
  std::size_t patience = 0;
  std::size_t warm_up_steps = 1;  // Over which the learning rate rises.
  std::size_t most_fillers = 0;   // Background reports put round a report.
};

Habits habits_of(NeuralLearner learner);

class Blueprint {
 public:
  virtual ~Blueprint() = default;

  [[nodiscard]] virtual Architecture architecture() const = 0;
  [[nodiscard]] virtual Weights first_weights(std::size_t classes, Rng rng) const = 0;
  [[nodiscard]] virtual std::vector<Window> windows(std::string_view text) = 0;
  [[nodiscard]] virtual std::unique_ptr<const Scorer> scorer(Weights weights) const = 0;
};

// `method` must outlive both. A net's vocabulary is that of `lessons`.
std::unique_ptr<Blueprint> net_blueprint(const NeuralMethod& method, const Lessons& lessons,
                                         embeddings::Preprocessing preprocessing,
                                         std::size_t threads);
std::unique_ptr<Blueprint> bert_blueprint(const NeuralMethod& method, std::size_t background);

// Uniform within `bound` of zero.
Tensor random_tensor(std::vector<std::size_t> shape, double bound, Rng& rng);
// Adds `name`.weight and `name`.bias, drawn as PyTorch draws them. The outputs come first in
// `shape`.
void add_layer(Weights& weights, const std::string& name, std::vector<std::size_t> shape, Rng& rng);

}  // namespace clotscan::models::neural
