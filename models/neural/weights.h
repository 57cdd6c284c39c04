// The numbers of a neural net, by the names that PyTorch gives them.
#pragma once

#include <cstddef>
#include <functional>
#include <initializer_list>
#include <map>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "corpora/archive.h"

namespace clotscan::models::neural {

struct Tensor {
  std::vector<std::size_t> shape;
  std::vector<float> values;  // The last index runs fastest.

  bool operator==(const Tensor&) const = default;
};

using Weights = std::map<std::string, Tensor, std::less<>>;

// Throws InputError, without a place, if the tensor is missing or has another shape.
std::span<const float> tensor_of_shape(const Weights& weights, std::string_view name,
                                       std::initializer_list<std::size_t> shape);

void save(const Weights& weights, ArchiveWriter& out);
Weights load_weights(ArchiveReader& in);

}  // namespace clotscan::models::neural
