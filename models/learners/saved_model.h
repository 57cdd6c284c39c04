// What every saved model shares: its first byte, and the checks on its numbers.
#pragma once

#include <algorithm>
#include <cmath>
#include <vector>

#include "corpora/archive.h"
#include "models/learners/classifier.h"

namespace clotscan::learners {

// Files hold these numbers, so a new kind goes last.
enum class ModelKind {
  linear,
  kernel,
  trees,
  neighbours,
  network,
  linear_regressor,
  kernel_regressor
};

inline ModelKind read_kind(ArchiveReader& in) { return in.choice(ModelKind::kernel_regressor); }

inline void require_kind(ArchiveReader& in, ModelKind kind) {
  in.require(read_kind(in) == kind, "a model of another kind");
}

template <typename Number>
std::vector<Number> read_finite(ArchiveReader& in) {
  std::vector<Number> numbers = in.numbers<Number>();
  in.require(std::ranges::all_of(numbers, [](Number number) { return std::isfinite(number); }),
             "a weight that is not a number");
  return numbers;
}

// Finite or ruled out, and not all ruled out.
inline std::vector<double> read_intercepts(ArchiveReader& in) {
  std::vector<double> intercepts = in.numbers<double>();
  const auto finite = std::ranges::count_if(intercepts, [](double x) { return std::isfinite(x); });
  const auto absent = std::ranges::count(intercepts, ruled_out);
  in.require(finite > 0 && finite + absent == std::ssize(intercepts), "unusable intercepts");
  return intercepts;
}

}  // namespace clotscan::learners
