#include "models/neural/weights.h"

#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>
#include <cstdint>

namespace clotscan::models::neural {
namespace {

bool fills_its_shape(const Tensor& tensor) {
  std::size_t left = tensor.values.size();
  for (const std::size_t extent : tensor.shape) {
    if (extent == 0 || left % extent != 0) return false;
    left /= extent;
  }
  return left == 1;
}

}  // namespace

std::span<const float> tensor_of_shape(const Weights& weights, std::string_view name,
                                       std::initializer_list<std::size_t> shape) {
  const auto found = weights.find(name);
  if (found == weights.end()) throw InputError("the weights lack {}", name);
  if (!std::ranges::equal(found->second.shape, shape)) {
    throw InputError("the weights of {} are {}, and should be {}", name,
                     fmt::join(found->second.shape, " x "), fmt::join(shape, " x "));
  }
  return found->second.values;
}

void save(const Weights& weights, ArchiveWriter& out) {
  out.number<std::uint64_t>(weights.size());
  for (const auto& [name, tensor] : weights) {
    out.string(name);
    out.numbers<std::uint64_t>(tensor.shape);
    out.numbers<float>(tensor.values);
  }
}

Weights load_weights(ArchiveReader& in) {
  Weights weights;
  for (std::size_t left = in.count(3 * sizeof(std::uint64_t)); left > 0; --left) {
    Tensor& tensor = weights[std::string(in.string())];
    tensor.shape = in.numbers<std::uint64_t>();
    tensor.values = in.numbers<float>();
    in.require(fills_its_shape(tensor), "weights of the wrong size");
    in.require(std::ranges::all_of(tensor.values, [](float value) { return std::isfinite(value); }),
               "a weight that is not a number");
  }
  return weights;
}

}  // namespace clotscan::models::neural
