#include "models/learners/network/network_model.h"

#include <algorithm>
#include <array>
#include <cstdint>
#include <utility>

#include "models/learners/checks.h"
#include "models/learners/rows.h"
#include "models/learners/saved_model.h"

namespace clotscan::learners {

using models::neural::Dense;
using models::neural::Rows;

NetworkModel::NetworkModel(std::vector<Layer> hidden, LinearModel head)
    : hidden_(std::move(hidden)), stride_(Dense::padded(columns())), head_(std::move(head)) {
  for (const Layer& layer : hidden_) {
    kernels_.emplace_back(layer.weights, layer.biases, layer.inputs());
    stride_ = std::max(stride_, Dense::padded(layer.outputs()));
  }
}

void NetworkModel::predict(Row row, std::span<double> probabilities, Scratch& scratch) const {
  forward({&row, 1}, probabilities, scratch);
}

// Few enough rows at a time for their activations to stay in the cache.
void NetworkModel::predict_block(const Matrix& matrix, std::span<const std::size_t> rows,
                                 std::span<double> probabilities, Scratch& scratch) const {
  std::array<Row, 24> batch;
  for (std::size_t first = 0; first < rows.size(); first += batch.size()) {
    const std::size_t count = std::min(batch.size(), rows.size() - first);
    for (std::size_t i = 0; i < count; ++i) batch[i] = matrix.row(rows[first + i]);
    forward(std::span(batch).first(count), probabilities.subspan(first * class_count()), scratch);
  }
}

void NetworkModel::forward(std::span<const Row> rows, std::span<double> probabilities,
                           Scratch& scratch) const {
  scratch.kernels.resize(2 * rows.size() * stride_);
  Rows<float> in{scratch.kernels.data(), rows.size(), stride_};
  Rows<float> out{in[rows.size()], rows.size(), stride_};
  for (std::size_t i = 0; i < rows.size(); ++i) {
    check_complete(rows[i]);
    std::fill_n(in[i], columns(), 0);
    for_each_value(rows[i], [&](std::size_t column, float value) { in[i][column] = value; });
  }
  for (const Dense& layer : kernels_) {
    layer.apply(in, out);
    for (std::size_t i = 0; i < rows.size(); ++i) {
      for (float& value : std::span(out[i], layer.outputs())) value = std::max(value, 0.F);
    }
    std::swap(in, out);
  }
  for (std::size_t i = 0; i < rows.size(); ++i) {
    head_.predict({.values = {in[i], head_.columns()}},
                  probabilities.subspan(i * class_count(), class_count()), scratch);
  }
}

void NetworkModel::save(ArchiveWriter& out) const {
  out.choice(ModelKind::network);
  out.number<std::uint64_t>(hidden_.size());
  for (const Layer& layer : hidden_) {
    out.numbers<float>(layer.weights);
    out.numbers<float>(layer.biases);
  }
  head_.save(out);
}

NetworkModel NetworkModel::load(ArchiveReader& in) {
  require_kind(in, ModelKind::network);
  std::vector<Layer> hidden;
  for (std::size_t left = in.count(2 * sizeof(std::uint64_t)); left > 0; --left) {
    Layer layer{read_finite<float>(in), read_finite<float>(in)};
    in.require(layer.outputs() > 0 && layer.inputs() > 0 &&
                   layer.weights.size() % layer.outputs() == 0 &&
                   (hidden.empty() || layer.inputs() == hidden.back().outputs()),
               "weights of the wrong size");
    hidden.push_back(std::move(layer));
  }
  LinearModel head = LinearModel::load(in);
  in.require(!hidden.empty() && head.columns() == hidden.back().outputs(),
             "weights of the wrong size");
  return {std::move(hidden), std::move(head)};
}

}  // namespace clotscan::learners
