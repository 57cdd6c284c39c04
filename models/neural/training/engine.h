// What the module that links LibTorch offers: a net's arithmetic, its gradients and Adam.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>
#include <variant>
#include <vector>

#include "models/neural/bert/config.h"
#include "models/neural/bert/windows.h"
#include "models/neural/nets/shape.h"
#include "models/neural/training/method.h"
#include "models/neural/weights.h"

namespace clotscan::models::neural {

struct BertShape {
  BertConfig config;
  std::size_t background = 0;  // As in Windowing.
};

struct Architecture {
  std::variant<NetShape, BertShape> shape;
  double dropout = 0;            // Of a net's features, or between BERT's layers.
  double embedding_dropout = 0;  // A net's.
  bool frozen_embedding = false;
};

// Each feature of a report is its greatest in any window.
struct Example {
  std::vector<Window> windows;
  std::vector<float> target;  // The weight of each class in the loss.
};

// Its memory does not grow with the size of a batch or the length of a report. It answers with a
// running mean of the weights that it has had, which wavers less than the latest.
class Engine {
 public:
  virtual ~Engine() = default;

  // A row of logits for each example, with no dropout.
  virtual std::vector<float> logits(std::span<const Example> examples) = 0;
  // One step of Adam on the mean cross-entropy. `seed` draws the dropout.
  virtual void learn(std::span<const Example> batch, double rate, std::uint64_t seed) = 0;

  // Only those that are not frozen.
  [[nodiscard]] virtual Weights learnt_weights() const = 0;
  // Everything that learn() changes.
  [[nodiscard]] virtual Weights state() const = 0;
  virtual void restore(const Weights& state) = 0;
};

// Loads LibTorch. Throws Error if the device cannot be used.
std::unique_ptr<Engine> open_engine(const Architecture& architecture, const Weights& weights,
                                    Device device = Device::cpu, std::size_t threads = 1);

// The module's side of that call. The caller owns the engine.
extern "C" Engine* clotscan_new_engine(const Architecture& architecture, const Weights& weights,
                                       Device device, std::size_t threads);

}  // namespace clotscan::models::neural
