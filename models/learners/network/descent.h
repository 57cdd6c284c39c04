// Steps of gradient descent on a network. The module clotscan_descent takes them with LibTorch.
#pragma once

#include <memory>
#include <span>
#include <vector>

#include "models/learners/network/layer.h"
#include "models/learners/options.h"

namespace clotscan::learners {

// Each is dense, row after row.
struct Batch {
  std::vector<float> inputs;
  std::vector<float> targets;  // For each class: 1 for the row's own, and 0 for the others.
  std::vector<float> weights;  // Of each row in the loss.
};

// Uses the thread that made it, and no other, for fits run side by side.
class Descent {
 public:
  virtual ~Descent() = default;

  // One step of Adam on the cross-entropy of a softmax over the last layer.
  virtual void step(Batch& batch) = 0;
};

// The steps change the layers in place.
extern "C" void clotscan_start_descent(std::span<Layer> layers, const NetworkOptions& options,
                                       std::unique_ptr<Descent>& started);

}  // namespace clotscan::learners
