#include "models/metrics/confusion_matrix.h"

#include <algorithm>
#include <numeric>
#include <random>
#include <span>
#include <utility>

namespace clotscan::metrics {

ConfusionMatrix::ConfusionMatrix(std::vector<std::string> classes)
    : classes_(std::move(classes)), counts_(classes_.size() * width()) {}

void ConfusionMatrix::add(std::size_t truth, Predicted predicted, std::uint64_t count) {
  counts_[cell(truth, predicted)] += count;
}

std::uint64_t ConfusionMatrix::count(std::size_t truth, Predicted predicted) const {
  return counts_[cell(truth, predicted)];
}

std::uint64_t ConfusionMatrix::true_count(std::size_t truth) const {
  const auto row = std::span(counts_).subspan(cell(truth, 0), width());
  return std::reduce(row.begin(), row.end());
}

std::uint64_t ConfusionMatrix::predicted_count(Predicted predicted) const {
  std::uint64_t sum = 0;
  for (std::size_t truth = 0; truth < classes_.size(); ++truth) sum += count(truth, predicted);
  return sum;
}

std::uint64_t ConfusionMatrix::total() const { return std::reduce(counts_.begin(), counts_.end()); }

ConfusionMatrix ConfusionMatrix::without(std::size_t truth) const {
  ConfusionMatrix rest = *this;
  std::fill_n(&rest.counts_[cell(truth, 0)], width(), 0);
  return rest;
}

// One multinomial draw over the cells, as a chain of binomial ones.
ConfusionMatrix ConfusionMatrix::resample(Rng& rng) const {
  ConfusionMatrix drawn = *this;
  std::uint64_t weight_left = total();
  std::uint64_t draws_left = weight_left;
  for (std::uint64_t& count : drawn.counts_) {
    if (count == 0) continue;
    const double chance = static_cast<double>(count) / static_cast<double>(weight_left);
    weight_left -= count;
    count = weight_left == 0 ? draws_left
                             : std::binomial_distribution<std::uint64_t>(draws_left, chance)(rng);
    draws_left -= count;
  }
  return drawn;
}

}  // namespace clotscan::metrics
