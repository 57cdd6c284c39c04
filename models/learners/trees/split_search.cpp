#include "models/learners/trees/split_search.h"

#include <algorithm>
#include <cmath>

namespace clotscan::learners {
namespace {

// A criterion adds up a term for each of a side's sums, so a row that changes sides changes one
// term. A higher score is better: the sides' impurity, negated, less what no split changes.
struct Gini {
  static double term(double sum) { return sum * sum; }
  static double score(double terms, double weight, double rest_terms, double rest_weight) {
    return ((terms * rest_weight) + (rest_terms * weight)) / (weight * rest_weight);
  }
};

struct Entropy {
  static double term(double sum) { return sum > 0 ? sum * std::log(sum) : 0; }
  static double score(double terms, double weight, double rest_terms, double rest_weight) {
    return terms + rest_terms - term(weight) - term(rest_weight);
  }
};

// At least `lower` and below `upper`, even where no float lies between them.
float between(float lower, float upper) {
  const float middle = (lower / 2) + (upper / 2);
  return middle >= lower && middle < upper ? middle : lower;
}

// Moves cells to one side, one by one, from the end of a column towards its zeros. The zeros,
// which are most of a word's rows, are never visited.
struct Sweep {
  std::uint32_t column;
  std::span<const Cell> cells;
  bool ends_at_zeros;
  std::span<const Cell> missing;
  bool takes_missing;
};

template <typename Impurity>
class NodeSearch {
 public:
  NodeSearch(const Totals& node, std::span<const Target> targets, std::size_t min_leaf_rows,
             std::span<double> side_sums)
      : node_(node), targets_(targets), min_leaf_rows_(min_leaf_rows), side_sums_(side_sums) {
    for (const double sum : node.sums) node_terms_ += Impurity::term(sum);
  }

  Candidate find(std::span<const SortedColumns::Selection::Column> columns) {
    for (const auto& column : columns) try_column(column.index, column.cells);
    return best_;
  }

 private:
  // A dense column's zeros are left out as a sparse one's are, so both grow the same tree.
  void try_column(std::uint32_t column, std::span<const Cell> cells) {
    std::size_t known = cells.size();
    while (known > 0 && std::isnan(cells[known - 1].value)) --known;
    std::span<const Cell> lower;
    std::span<const Cell> upper = cells.first(known);
    bool has_zeros = cells.size() < node_.rows;
    if (cells.front().value <= 0) {
      const auto zeros = std::ranges::equal_range(upper, 0.F, {}, &Cell::value);
      has_zeros = has_zeros || !zeros.empty();
      if (has_zeros) {
        lower = {upper.begin(), zeros.begin()};
        upper = {zeros.end(), upper.end()};
      }
    }
    const std::span<const Cell> missing = cells.subspan(known);
    for (const bool takes_missing : {false, true}) {
      if (takes_missing && missing.empty()) break;
      sweep<true>({column, upper, has_zeros, missing, takes_missing});
      if (!lower.empty()) sweep<false>({column, lower, true, missing, takes_missing});
    }
  }

  template <bool downwards>
  void sweep(const Sweep& plan) {
    const std::span<const Cell> cells = plan.cells;
    const auto missing = plan.missing.first(plan.takes_missing ? plan.missing.size() : 0);
    if (missing.size() + min_leaf_rows_ > node_.rows) return;

    // Locals, which stay in registers.
    double weight = 0;
    double terms = 0;
    double rest_terms = node_terms_;
    const double node_weight = node_.weight;
    std::ranges::fill(side_sums_, 0);
    const auto take = [&](Cell cell) {
      const Target target = targets_[cell.row];
      const double all = node_.sums[target.output];
      const double before = side_sums_[target.output];
      const double after = before + (target.value * target.weight);
      side_sums_[target.output] = after;
      terms += Impurity::term(after) - Impurity::term(before);
      rest_terms += Impurity::term(all - after) - Impurity::term(all - before);
      weight += target.weight;
    };

    double best_score = best_.score;
    double best_weight = 0;
    std::size_t best_taken = 0;
    const auto consider = [&](std::size_t taken, bool between_values) {
      const double score = Impurity::score(terms, weight, rest_terms, node_weight - weight);
      // Equal values come at random, and one branch on both conditions is easier to predict.
      if ((score > best_score) + between_values < 2) return;
      if (taken + missing.size() < min_leaf_rows_) return;
      best_score = score;
      best_weight = weight;
      best_taken = taken;
    };

    const auto cell_at = [&](std::size_t i) { return cells[downwards ? cells.size() - 1 - i : i]; };
    const auto value_at = [&](std::size_t i) { return i < cells.size() ? cell_at(i).value : 0; };
    for (const Cell cell : missing) take(cell);
    if (downwards && !missing.empty())
      consider(0, true);  // The missing values against all the others.
    const std::size_t most = std::min(cells.size(), node_.rows - min_leaf_rows_ - missing.size());
    for (std::size_t taken = 1; taken <= most; ++taken) {
      take(cell_at(taken - 1));
      consider(taken, taken < cells.size() ? cell_at(taken).value != cell_at(taken - 1).value
                                           : plan.ends_at_zeros);
    }
    if (best_score == best_.score) return;

    float threshold = std::numeric_limits<float>::max();
    if (best_taken > 0) {
      const float last = value_at(best_taken - 1);
      const float next = value_at(best_taken);
      threshold = downwards ? between(next, last) : between(last, next);
    }
    // A missing value that training never met here goes with most of the weight.
    const bool to_side = plan.missing.empty() ? 2 * best_weight > node_weight : plan.takes_missing;
    best_ = {best_score,
             {plan.column, threshold, 0 > threshold, to_side == downwards},
             downwards,
             downwards ? cells.last(best_taken) : cells.first(best_taken),
             missing};
  }

  const Totals& node_;
  std::span<const Target> targets_;
  std::size_t min_leaf_rows_;
  std::span<double> side_sums_;
  double node_terms_ = 0;
  Candidate best_;
};

}  // namespace

void Totals::clear() {
  std::ranges::fill(sums, 0);
  weight = 0;
  rows = 0;
}

SplitSearch::SplitSearch(std::span<const Target> targets, std::size_t outputs,
                         const TreeOptions& options)
    : targets_(targets), options_(options), side_sums_(outputs) {}

Candidate SplitSearch::find(const Totals& node,
                            std::span<const SortedColumns::Selection::Column> columns) {
  if (options_.criterion == Criterion::entropy) {
    return NodeSearch<Entropy>(node, targets_, options_.min_leaf_rows, side_sums_).find(columns);
  }
  return NodeSearch<Gini>(node, targets_, options_.min_leaf_rows, side_sums_).find(columns);
}

}  // namespace clotscan::learners
