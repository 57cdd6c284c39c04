#include "models/learners/neighbours/neighbour_model.h"

#include <algorithm>
#include <cstdint>

#include "models/learners/checks.h"
#include "models/learners/saved_model.h"

namespace clotscan::learners {

NeighbourModel::NeighbourModel(const Examples& examples, const NeighbourOptions& options)
    : k_(std::min(options.k, examples.rows.size())),
      search_(examples.matrix, examples.rows, options.distance) {
  for (const std::size_t row : examples.rows) classes_.push_back(examples.classes[row]);
  for (ClassIndex index = 0; index < examples.class_count; ++index) {
    class_weights_.push_back(examples.weight(index));
  }
}

NeighbourModel NeighbourModel::fit(const Examples& examples, const NeighbourOptions& options) {
  check(examples);
  check(options);
  check_nothing_missing(examples);
  return {examples, options};
}

// Rows as near as the last of the k share its vote, so the order of the table decides nothing.
void NeighbourModel::predict(Row row, std::span<double> probabilities, Scratch& scratch) const {
  check_complete(row);
  std::vector<float>& distances = scratch.kernels;
  search_.measure({DenseView(row, columns(), scratch).data(), columns()}, distances);
  std::vector<std::size_t> voters = nearest(distances, k_ + 1);
  const float edge = distances[voters[k_ - 1]];
  const bool tied = voters.size() > k_ && distances[voters.back()] == edge;
  voters.resize(k_);

  std::ranges::fill(probabilities, 0);
  if (tied) {
    const std::size_t left = std::erase_if(voters, [&](auto at) { return distances[at] == edge; });
    const double share =
        static_cast<double>(left) / static_cast<double>(std::ranges::count(distances, edge));
    for (std::size_t at = 0; at < distances.size(); ++at) {
      if (distances[at] == edge) probabilities[classes_[at]] += share;
    }
  }
  for (const std::size_t at : voters) probabilities[classes_[at]] += 1;
  double total = 0;
  for (std::size_t k = 0; k < class_count(); ++k) total += probabilities[k] *= class_weights_[k];
  for (double& probability : probabilities) probability /= total;
}

void NeighbourModel::save(ArchiveWriter& out) const {
  std::vector<float> values;
  values.reserve(search_.size() * columns());
  for (std::size_t place = 0; place < search_.size(); ++place) {
    for (std::size_t i = 0; i < columns(); ++i) values.push_back(search_.value(place, i));
  }
  out.choice(ModelKind::neighbours);
  out.number<std::uint32_t>(k_);
  out.choice(search_.distance());
  out.numbers<double>(class_weights_);
  out.numbers<ClassIndex>(classes_);
  out.numbers<float>(values);
}

NeighbourModel NeighbourModel::load(ArchiveReader& in) {
  require_kind(in, ModelKind::neighbours);
  const NeighbourOptions options{in.number<std::uint32_t>(), in.choice(Distance::manhattan)};
  const auto weights = read_finite<double>(in);
  const auto classes = in.numbers<ClassIndex>();
  const auto values = read_finite<float>(in);
  in.require(options.k > 0 && !classes.empty() && values.size() % classes.size() == 0,
             "a row of the wrong size");
  in.require(std::ranges::max(classes) < weights.size() && std::ranges::min(weights) > 0,
             "an unusable class");
  Matrix rows = Matrix::dense(values.size() / classes.size());
  for (std::size_t row = 0; row < classes.size(); ++row) {
    rows.append({std::span(values).subspan(row * rows.columns(), rows.columns())});
  }
  return {{rows, all_rows(rows), classes, weights.size(), weights}, options};
}

}  // namespace clotscan::learners
