#include "models/learners/linear_model.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "models/learners/checks.h"
#include "models/learners/rows.h"
#include "models/learners/saved_model.h"

namespace clotscan::learners {

LinearModel::LinearModel(std::vector<float> weights, std::vector<double> intercepts)
    : weights_(std::move(weights)), intercepts_(std::move(intercepts)) {}

void LinearModel::predict(Row row, std::span<double> probabilities, Scratch& /*scratch*/) const {
  const std::span<double> logits = probabilities;
  std::ranges::fill(logits, 0);
  add_product(row, weights_.data(), logits);
  if (!std::isfinite(logits[0])) check_complete(row);
  for (std::size_t k = 0; k < logits.size(); ++k) logits[k] += intercepts_[k];
  softmax(logits);
}

void LinearModel::save(ArchiveWriter& out) const {
  out.choice(ModelKind::linear);
  out.numbers<double>(intercepts_);
  out.numbers<float>(weights_);
}

LinearModel LinearModel::load(ArchiveReader& in) {
  require_kind(in, ModelKind::linear);
  std::vector<double> intercepts = read_intercepts(in);
  std::vector<float> weights = read_finite<float>(in);
  in.require(weights.size() % intercepts.size() == 0, "weights of the wrong size");
  return {std::move(weights), std::move(intercepts)};
}

}  // namespace clotscan::learners
