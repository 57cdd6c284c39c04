#include "models/learners/trees/split_search.h"

#include <algorithm>
#include <cmath>

namespace clotscan::learners {
namespace {

double x_log_x(double x) { return x > 0 ? x * std::log(x) : 0; }

// At least `lower` and below `upper`, even where no float lies between them.
float between(float lower, float upper) {
  const float middle = (lower / 2) + (upper / 2);
  return middle >= lower && middle < upper ? middle : lower;
}

}  // namespace

void Totals::clear() {
  std::ranges::fill(sums, 0);
  weight = 0;
  rows = 0;
}

// Moves cells to one side, one by one, from the end of a column towards its zeros. The zeros of a
// sparse column, which are most of its rows, are never visited.
struct SplitSearch::Sweep {
  std::uint32_t column;
  std::span<const Cell> cells;
  bool ends_at_zeros;
  std::span<const Cell> missing;
  bool takes_missing = false;
};

SplitSearch::SplitSearch(std::span<const Target> targets, std::size_t outputs,
                         const TreeOptions& options)
    : targets_(targets), options_(options), side_{std::vector<double>(outputs)} {}

// Higher is better: the children's impurity, negated, without the terms that no split changes.
inline double SplitSearch::score(const Totals& node) const {
  const double other_weight = node.weight - side_.weight;
  double own = 0;
  double other = 0;
  if (options_.criterion == Criterion::entropy) {
    for (std::size_t k = 0; k < node.sums.size(); ++k) {
      own += x_log_x(side_.sums[k]) + x_log_x(node.sums[k] - side_.sums[k]);
    }
    return own - x_log_x(side_.weight) - x_log_x(other_weight);
  }
  for (std::size_t k = 0; k < node.sums.size(); ++k) {
    const double rest = node.sums[k] - side_.sums[k];
    own += side_.sums[k] * side_.sums[k];
    other += rest * rest;
  }
  return ((own * other_weight) + (other * side_.weight)) / (side_.weight * other_weight);
}

template <bool downwards>
void SplitSearch::sweep(const Totals& node, const Sweep& plan, Candidate& best) {
  const std::span<const Cell> cells = plan.cells;
  const auto taken_missing = plan.missing.first(plan.takes_missing ? plan.missing.size() : 0);
  side_.clear();
  for (const Cell cell : taken_missing) side_.add(targets_[cell.row]);

  const auto consider = [&](std::size_t taken, float last, float next) {
    if (std::min(side_.rows, node.rows - side_.rows) < options_.min_leaf_rows) return;
    const double reached = score(node);
    if (!(reached > best.score)) return;
    const float threshold = downwards ? between(next, last) : between(last, next);
    // A missing value that training never met here goes with most of the weight.
    const bool to_side = plan.missing.empty() ? 2 * side_.weight > node.weight : plan.takes_missing;
    best = {reached,
            {plan.column, threshold, 0 > threshold, to_side == downwards},
            downwards,
            downwards ? cells.last(taken) : cells.first(taken),
            taken_missing};
  };
  if (downwards && plan.takes_missing) {  // The missing values against all the others.
    consider(0, std::numeric_limits<float>::infinity(), std::numeric_limits<float>::max());
  }
  const auto cell_at = [&](std::size_t i) { return cells[downwards ? cells.size() - 1 - i : i]; };
  for (std::size_t taken = 1; taken <= cells.size(); ++taken) {
    const Cell cell = cell_at(taken - 1);
    side_.add(targets_[cell.row]);
    if (taken == cells.size()) {
      if (plan.ends_at_zeros) consider(taken, cell.value, 0);
    } else if (cell_at(taken).value != cell.value) {
      consider(taken, cell.value, cell_at(taken).value);
    }
  }
}

void SplitSearch::improve(const Totals& node, SortedColumns::Selection::Column column,
                          Candidate& best) {
  std::size_t known = column.cells.size();
  while (known > 0 && std::isnan(column.cells[known - 1].value)) --known;
  const bool has_zeros = column.cells.size() < node.rows;
  std::size_t negative = 0;
  while (has_zeros && negative < known && column.cells[negative].value < 0) ++negative;

  const std::span<const Cell> missing = column.cells.subspan(known);
  const std::span<const Cell> upper = column.cells.subspan(negative, known - negative);
  for (const bool takes_missing : {false, true}) {
    if (takes_missing && missing.empty()) break;
    sweep<true>(node, {column.index, upper, has_zeros, missing, takes_missing}, best);
    if (negative == 0) continue;
    sweep<false>(node, {column.index, column.cells.first(negative), true, missing, takes_missing},
                 best);
  }
}

}  // namespace clotscan::learners
