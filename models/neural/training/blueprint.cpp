#include "models/neural/training/blueprint.h"

#include <cmath>
#include <functional>
#include <numeric>
#include <utility>

namespace clotscan::models::neural {

Habits habits_of(NeuralLearner learner) {
  // BERT reads a window at a time, and two more reports fill one.
  if (learner == NeuralLearner::bert) {
    return {.learning_rate = 5e-5, .patience = 2, .warm_up_steps = 20, .most_fillers = 2};
  }
  return {.learning_rate = learner == NeuralLearner::multi_cnn ? 1e-3 : 3e-3,
          .patience = 4,
          .most_fillers = 16};
}

Tensor random_tensor(std::vector<std::size_t> shape, double bound, Rng& rng) {
  std::vector<float> values(
      std::reduce(shape.begin(), shape.end(), std::size_t{1}, std::multiplies()));
  for (float& value : values) {
    value = static_cast<float>(bound * (std::ldexp(static_cast<double>(rng()), -63) - 1));
  }
  return {std::move(shape), std::move(values)};
}

void add_layer(Weights& weights, const std::string& name, std::vector<std::size_t> shape,
               Rng& rng) {
  const double inputs = std::accumulate(shape.begin() + 1, shape.end(), 1.0, std::multiplies());
  weights[name + ".bias"] = random_tensor({shape.front()}, 1 / std::sqrt(inputs), rng);
  weights[name + ".weight"] = random_tensor(std::move(shape), 1 / std::sqrt(inputs), rng);
}

}  // namespace clotscan::models::neural
