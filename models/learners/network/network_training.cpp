#include "models/learners/network/network_training.h"

#include <algorithm>
#include <cmath>
#include <compare>
#include <optional>
#include <utility>

#include "corpora/rng.h"
#include "corpora/shared_library.h"
#include "models/learners/checks.h"
#include "models/learners/network/descent.h"
#include "models/learners/rows.h"
#include "models/learners/validation.h"
#include "models/metrics/ranking.h"

namespace clotscan::learners {
namespace {

// Glorot's uniform weights. The last layer has an output for each class that has an example.
std::vector<Layer> first_layers(std::size_t inputs, std::vector<std::size_t> widths,
                                std::size_t classes, Rng& rng) {
  widths.push_back(classes);
  std::vector<Layer> layers;
  for (const std::size_t outputs : widths) {
    const double limit = std::sqrt(6 / static_cast<double>(inputs + outputs));
    Layer layer{std::vector<float>(inputs * outputs), std::vector<float>(outputs)};
    for (float& weight : layer.weights) {
      weight = static_cast<float>(limit * ((2 * rng.uniform()) - 1));
    }
    layers.push_back(std::move(layer));
    inputs = outputs;
  }
  return layers;
}

void fill(Batch& batch, const Examples& examples, std::span<const std::size_t> rows,
          std::span<const ClassIndex> present) {
  const std::size_t width = examples.matrix.columns();
  batch.inputs.assign(rows.size() * width, 0);
  batch.targets.clear();
  batch.weights.clear();
  for (std::size_t i = 0; i < rows.size(); ++i) {
    for_each_value(examples.matrix.row(rows[i]), [&](std::size_t column, float value) {
      batch.inputs[(i * width) + column] = value;
    });
    const ClassIndex answer = examples.classes[rows[i]];
    for (const ClassIndex index : present) batch.targets.push_back(index == answer ? 1 : 0);
    batch.weights.push_back(
        static_cast<float>(examples.weight(answer) / static_cast<double>(rows.size())));
  }
}

NetworkModel model_of(std::vector<Layer> layers, std::span<const ClassIndex> present,
                      std::size_t class_count) {
  const Layer last = std::move(layers.back());
  layers.pop_back();
  if (!std::ranges::all_of(last.weights, [](float weight) { return std::isfinite(weight); })) {
    throw InputError("the network's weights overflowed; scale the columns, or lower its rate");
  }
  std::vector<float> weights(last.inputs() * class_count);
  std::vector<double> intercepts(class_count, ruled_out);
  for (std::size_t k = 0; k < present.size(); ++k) {
    intercepts[present[k]] = last.biases[k];
    for (std::size_t i = 0; i < last.inputs(); ++i) {
      weights[(i * class_count) + present[k]] = last.weights[(k * last.inputs()) + i];
    }
  }
  return {std::move(layers), {std::move(weights), std::move(intercepts)}};
}

// The likelihood decides between equal AUCs, as when the rows are ranked perfectly from the start.
struct Merit {
  double auc = 0;  // Summed over the classes, each against the rest.
  double log_likelihood = 0;

  auto operator<=>(const Merit&) const = default;
};

Merit merit_of(const NetworkModel& model, const Examples& examples,
               std::span<const std::size_t> rows) {
  const Probabilities made = model.predict(examples.matrix, rows, 1);
  Merit merit;
  for (ClassIndex index = 0; index < examples.class_count; ++index) {
    metrics::Predictions predictions;
    for (std::size_t i = 0; i < rows.size(); ++i) {
      const bool own = examples.classes[rows[i]] == index;
      predictions.predicted.push_back(made.row(i)[index]);
      predictions.truth.push_back(own ? 1 : 0);
      if (own) merit.log_likelihood += examples.weight(index) * std::log(made.row(i)[index]);
    }
    merit.auc += metrics::auc(predictions).value_or(0);
  }
  return merit;
}

}  // namespace

NetworkModel fit_network(const Examples& examples, const NetworkOptions& options, Run run) {
  check(examples);
  check(options);
  check_nothing_missing(examples);
  if (examples.matrix.columns() == 0) throw InputError("no column to learn from; give one");
  const std::vector<ClassIndex> present = present_classes(examples);
  auto [training, validation] = divide(examples, options.patience, run.seed);
  Rng rng(run.seed, 1);
  std::vector<Layer> layers =
      first_layers(examples.matrix.columns(), options.hidden, present.size(), rng);
  static const SharedLibrary module = open_module("descent");
  std::unique_ptr<Descent> descent;
  module.function<decltype(clotscan_start_descent)>("clotscan_start_descent")(layers, options,
                                                                              descent);

  struct Best {
    Merit merit;
    std::size_t epoch;
    NetworkModel model;
  };
  std::optional<Best> best;
  Batch batch;
  for (std::size_t epoch = 0; epoch < options.epochs; ++epoch) {
    rng.shuffle(training);
    for (std::span<const std::size_t> left = training; !left.empty();) {
      const std::size_t count = std::min(options.batch_rows, left.size());
      fill(batch, examples, left.first(count), present);
      descent->step(batch);
      left = left.subspan(count);
    }
    if (validation.empty()) continue;
    NetworkModel model = model_of(layers, present, examples.class_count);
    const Merit merit = merit_of(model, examples, validation);
    if (!best || merit > best->merit) best = {merit, epoch, std::move(model)};
    if (epoch - best->epoch >= *options.patience) break;
  }
  return best ? std::move(best->model) : model_of(layers, present, examples.class_count);
}

}  // namespace clotscan::learners
