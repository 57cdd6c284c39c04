#include "models/learners/trees/row_sets.h"

#include <algorithm>
#include <bit>
#include <limits>
#include <utility>

#include "models/learners/rows.h"

namespace clotscan::learners {
namespace {

constexpr std::uint32_t no_group = std::numeric_limits<std::uint32_t>::max();
constexpr std::size_t word_bits = 64;
constexpr std::size_t words = block_rows / word_bits;

void insert(RowSet& set, std::size_t row) {
  set[row / word_bits] |= std::uint64_t{1} << (row % word_bits);
}

std::uint64_t all_if(bool condition) { return condition ? ~std::uint64_t{0} : 0; }

std::size_t outcome_count(const Tree& tree) { return tree.values.size() / tree.width; }

// Empties the outcomes' sets.
void add_outcomes(const Tree& tree, std::span<RowSet> sets, std::span<double> sums,
                  std::size_t outputs) {
  for (std::size_t outcome = 0; outcome < outcome_count(tree); ++outcome) {
    for (std::size_t k = 0; k < tree.width; ++k) {
      const double value = tree.values[(outcome * tree.width) + k];
      if (value == 0) continue;
      for (std::size_t word = 0; word < words; ++word) {
        const std::size_t first = (word * word_bits * outputs) + tree.first_output + k;
        for (std::uint64_t bits = sets[outcome][word]; bits != 0; bits &= bits - 1) {
          sums[first + (std::countr_zero(bits) * outputs)] += value;
        }
      }
    }
    sets[outcome] = {};
  }
}

}  // namespace

RowSetPlan::RowSetPlan(const Ensemble& ensemble) : ensemble_(ensemble) {
  collect_splits();
  for (const Tree& tree : ensemble.trees) plan_steps(tree);
}

void RowSetPlan::collect_splits() {
  for (const Tree& tree : ensemble_.trees) {
    for (const Node& node : tree.nodes) {
      if (!node.is_leaf()) splits_.push_back(node.split);
    }
  }
  std::ranges::sort(splits_);
  splits_.erase(std::ranges::unique(splits_).begin(), splits_.end());
  group_of_column_.assign(ensemble_.columns, no_group);
  for (const Split& split : splits_) {
    if (group_of_column_[split.column] == no_group) {
      group_of_column_[split.column] = group_starts_.size();
      group_starts_.push_back(thresholds_.size());
    }
    thresholds_.push_back(split.threshold);
  }
  group_starts_.push_back(splits_.size());
}

void RowSetPlan::plan_steps(const Tree& tree) {
  const std::size_t outcomes = outcome_count(tree);
  const auto set_of = [&](std::size_t index) -> std::uint32_t {
    return tree.nodes[index].is_leaf() ? tree.nodes[index].outcome : outcomes + index;
  };
  std::vector<Step>& steps = steps_.emplace_back();
  for (std::size_t index = 0; index < tree.nodes.size(); ++index) {
    const Node& node = tree.nodes[index];
    if (node.is_leaf()) continue;
    const std::uint32_t group = group_of_column_[node.split.column];
    const auto found = std::lower_bound(splits_.begin() + group_starts_[group],
                                        splits_.begin() + group_starts_[group + 1], node.split);
    steps.push_back({set_of(index), static_cast<std::uint32_t>(found - splits_.begin()),
                     set_of(node.left), set_of(node.left + 1)});
  }
  most_tree_sets_ = std::max(most_tree_sets_, outcomes + tree.nodes.size());
}

// Leaves in `answers` the rows that go right at each split. A value is entered only at the highest
// threshold that it passes, and handed down from there.
void RowSetPlan::answer_splits(const Matrix& matrix, std::span<const std::size_t> rows,
                               std::span<RowSet> answers, std::span<RowSet> by_column) const {
  const std::size_t groups = group_starts_.size() - 1;
  const std::span<RowSet> not_zero = by_column.first(groups);
  const std::span<RowSet> missing = by_column.subspan(groups);
  for (std::size_t i = 0; i < rows.size(); ++i) {
    for_each_value(matrix.row(rows[i]), [&](std::size_t column, float value) {
      const std::uint32_t group = group_of_column_[column];
      if (group == no_group || value == 0) return;
      insert(not_zero[group], i);
      if (std::isnan(value)) return insert(missing[group], i);
      // A binary search without branches.
      std::size_t at = group_starts_[group];
      for (std::size_t left = group_starts_[group + 1] - at; left > 1; left -= left / 2) {
        at += thresholds_[at + (left / 2)] < value ? left / 2 : 0;
      }
      if (thresholds_[at] < value) insert(answers[at], i);
    });
  }
  for (std::size_t group = 0; group < groups; ++group) {
    RowSet above{};
    for (std::size_t at = group_starts_[group + 1]; at-- > group_starts_[group];) {
      const std::uint64_t if_zero = all_if(splits_[at].zero_goes_right);
      const std::uint64_t if_missing = all_if(splits_[at].missing_goes_right);
      for (std::size_t word = 0; word < words; ++word) {
        above[word] |= answers[at][word];
        answers[at][word] =
            above[word] | (~not_zero[group][word] & if_zero) | (missing[group][word] & if_missing);
      }
    }
  }
}

void RowSetPlan::add_values(const Matrix& matrix, std::span<const std::size_t> rows,
                            std::span<double> sums, Scratch& scratch) const {
  const std::size_t column_sets = 2 * (group_starts_.size() - 1);
  scratch.row_sets.assign(splits_.size() + column_sets + most_tree_sets_, RowSet{});
  const std::span<RowSet> all = scratch.row_sets;
  const std::span<RowSet> answers = all.first(splits_.size());
  const std::span<RowSet> sets = all.last(most_tree_sets_);
  answer_splits(matrix, rows, answers, all.subspan(splits_.size(), column_sets));

  RowSet every_row{};
  for (std::size_t i = 0; i < rows.size(); ++i) insert(every_row, i);
  for (std::size_t index = 0; index < steps_.size(); ++index) {
    const Tree& tree = ensemble_.trees[index];
    const Node& root = tree.nodes.front();
    sets[root.is_leaf() ? root.outcome : outcome_count(tree)] = every_row;
    for (const Step& step : steps_[index]) {
      // Each set is emptied as it is used, for the next tree.
      const RowSet here = std::exchange(sets[step.from], {});
      const RowSet answer = answers[step.split];
      for (std::size_t w = 0; w < words; ++w) sets[step.left][w] |= here[w] & ~answer[w];
      for (std::size_t w = 0; w < words; ++w) sets[step.right][w] |= here[w] & answer[w];
    }
    add_outcomes(tree, sets, sums, ensemble_.bases.size());
  }
}

}  // namespace clotscan::learners
