#include "models/learners/trees/tree_models.h"

#include <algorithm>
#include <array>

#include "models/learners/blocks.h"
#include "models/learners/checks.h"

namespace clotscan::learners {
namespace {

// Each step waits for memory, so several trees are walked at once.
void find_outcomes(std::span<const Tree> trees, const DenseView& values,
                   std::vector<std::uint32_t>& outcomes) {
  struct Walk {
    const Node* root;
    const Node* node;
    std::size_t tree;
  };
  outcomes.resize(trees.size());
  std::size_t started = 0;
  const auto start = [&] {
    const Node* root = trees[started].nodes.data();
    return Walk{root, root, started++};
  };
  std::array<Walk, 12> walks{};
  std::size_t active = std::min(walks.size(), trees.size());
  std::generate_n(walks.begin(), active, start);
  while (active > 0) {
    for (std::size_t i = 0; i < active; ++i) {
      Walk& walk = walks[i];
      const Node& node = *walk.node;
      if (node.is_leaf()) {
        outcomes[walk.tree] = node.outcome;
        walk = started < trees.size() ? start() : walks[--active];
      } else {
        walk.node = walk.root + node.left + node.split.goes_right(values[node.split.column]);
      }
    }
  }
}

}  // namespace

TreePredictor::TreePredictor(Ensemble ensemble) : ensemble_(std::move(ensemble)) {
  for (const Tree& tree : ensemble_.trees) {
    for (const Node& node : tree.nodes) {
      if (node.is_leaf()) continue;
      ++splits_;
      steps_per_row_ += node.cover / tree.nodes.front().cover;
    }
  }
}

void TreePredictor::predict(Row row, std::span<double> outputs, Scratch& scratch) const {
  const DenseView values(row, ensemble_.columns, scratch);
  std::ranges::fill(outputs, 0);
  find_outcomes(ensemble_.trees, values, scratch.outcomes);
  for (std::size_t index = 0; const Tree& tree : ensemble_.trees) {
    const double* outcome = &tree.values[std::size_t{scratch.outcomes[index++]} * tree.width];
    for (std::size_t k = 0; k < tree.width; ++k) outputs[tree.first_output + k] += outcome[k];
  }
  finish(outputs);
}

void TreePredictor::predict_block(const Matrix& matrix, std::span<const std::size_t> rows,
                                  std::span<double> outputs, Scratch& scratch) const {
  const std::size_t width = ensemble_.bases.size();
  const auto outputs_of = [&](std::size_t i) { return outputs.subspan(i * width, width); };
  if (!sets_are_faster(matrix, rows.size())) {
    for (std::size_t i = 0; i < rows.size(); ++i)
      predict(matrix.row(rows[i]), outputs_of(i), scratch);
    return;
  }
  std::call_once(planned_, [&] { plan_.emplace(ensemble_); });
  std::ranges::fill(outputs, 0);
  plan_->add_values(matrix, rows, outputs, scratch);
  for (std::size_t i = 0; i < rows.size(); ++i) finish(outputs_of(i));
}

// In sets, a split or a value costs about as much as two steps of a walk.
bool TreePredictor::sets_are_faster(const Matrix& matrix, std::size_t rows) const {
  const auto values_per_row =
      static_cast<double>(matrix.values().size()) / static_cast<double>(matrix.rows());
  return 2 * ((splits_ / static_cast<double>(rows)) + values_per_row) < steps_per_row_;
}

void TreePredictor::finish(std::span<double> sums) const {
  const double divisor = ensemble_.boosted ? 1 : static_cast<double>(ensemble_.trees.size());
  for (std::size_t k = 0; k < sums.size(); ++k) sums[k] = ensemble_.bases[k] + (sums[k] / divisor);
}

void TreeClassifier::predict(Row row, std::span<double> probabilities, Scratch& scratch) const {
  predictor_.predict(row, probabilities, scratch);
  if (ensemble().boosted) softmax(probabilities);
}

void TreeClassifier::predict_block(const Matrix& matrix, std::span<const std::size_t> rows,
                                   std::span<double> probabilities, Scratch& scratch) const {
  predictor_.predict_block(matrix, rows, probabilities, scratch);
  if (!ensemble().boosted) return;
  for (std::size_t i = 0; i < rows.size(); ++i) {
    softmax(probabilities.subspan(i * class_count(), class_count()));
  }
}

double TreeRegressor::predict(Row row, Scratch& scratch) const {
  double output = 0;
  predictor_.predict(row, {&output, 1}, scratch);
  return output;
}

std::vector<double> TreeRegressor::predict(const Matrix& matrix, std::span<const std::size_t> rows,
                                           std::size_t threads) const {
  check_width(matrix, columns());
  return predict_in_blocks(rows, 1, threads, [&](auto block, auto outputs, Scratch& scratch) {
    predictor_.predict_block(matrix, block, outputs, scratch);
  });
}

}  // namespace clotscan::learners
