// The weights of one dense layer.
#pragma once

#include <cstddef>
#include <vector>

namespace clotscan::learners {

struct Layer {
  std::vector<float> weights;  // A row for each output.
  std::vector<float> biases;   // At least one.

  [[nodiscard]] std::size_t outputs() const { return biases.size(); }
  [[nodiscard]] std::size_t inputs() const { return weights.size() / outputs(); }
};

}  // namespace clotscan::learners
