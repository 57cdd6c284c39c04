#include "models/learners/trees/row_sets.h"

#include <hwy/highway.h>

#include <algorithm>
#include <bit>
#include <limits>
#include <utility>

#include "models/learners/rows.h"

namespace clotscan::learners {
namespace {

constexpr float infinity = std::numeric_limits<float>::infinity();
constexpr std::size_t window = 8;  // Thresholds that are compared with a value at once.
constexpr std::size_t word_bits = 64;
constexpr std::size_t words = block_rows / word_bits;

void insert(RowSet& set, std::size_t row) {
  set[row / word_bits] |= std::uint64_t{1} << (row % word_bits);
}

// The place of the first threshold that the value does not pass, which is at `last` at the latest.
// A word has few thresholds, and then this takes no branch.
std::size_t find_place(const float* thresholds, std::size_t at, std::size_t last, float value) {
  for (std::size_t left = last - at + 1; left > window; left -= left / 2) {
    at += thresholds[at + (left / 2) - 1] < value ? left / 2 : 0;
  }
  namespace hn = hwy::HWY_NAMESPACE;
  constexpr hn::Full128<float> tag;
  std::uint64_t passed = 0;
  for (std::size_t i = 0; i < window; i += hn::MaxLanes(tag)) {
    const auto below = hn::Lt(hn::LoadU(tag, thresholds + at + i), hn::Set(tag, value));
    passed |= hn::BitsFromMask(tag, below) << i;
  }
  return at + std::countr_one(passed);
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
  std::vector<Split> distinct;
  for (const Tree& tree : ensemble_.trees) {
    for (const Node& node : tree.nodes) {
      if (!node.is_leaf()) distinct.push_back(node.split);
    }
  }
  std::ranges::sort(distinct);
  distinct.erase(std::ranges::unique(distinct).begin(), distinct.end());

  const auto end_group = [&] { splits_.insert(splits_.end(), 2, {.threshold = infinity}); };
  end_group();  // The empty one.
  group_of_column_.resize(ensemble_.columns);
  for (auto next = distinct.begin(); next != distinct.end();) {
    const std::uint32_t column = next->column;
    Group& group = group_of_column_[column];
    group.first = splits_.size();
    for (; next != distinct.end() && next->column == column; ++next) splits_.push_back(*next);
    group.end = splits_.size();
    groups_.push_back(group);
    end_group();
  }
  for (const Split& split : splits_) thresholds_.push_back(split.threshold);
  thresholds_.resize(thresholds_.size() + window, infinity);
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
    const Group group = group_of_column_[node.split.column];
    const auto found =
        std::lower_bound(splits_.begin() + group.first, splits_.begin() + group.end, node.split);
    steps.push_back({set_of(index), static_cast<std::uint32_t>(found - splits_.begin()),
                     set_of(node.left), set_of(node.left + 1)});
  }
  most_tree_sets_ = std::max(most_tree_sets_, outcomes + tree.nodes.size());
}

// Enters each value but 0 at one place: that of the first threshold that it does not pass.
void RowSetPlan::sort_rows(const Matrix& matrix, std::span<const std::size_t> rows,
                           std::span<RowSet> sets) const {
  const Group* groups = group_of_column_.data();
  const float* thresholds = thresholds_.data();
  for (std::size_t i = 0; i < rows.size(); ++i) {
    for_each_value(matrix.row(rows[i]), [=](std::size_t column, float value) {
      const Group group = groups[column];
      if (std::islessgreater(value, 0.F)) {
        insert(sets[find_place(thresholds, group.first, group.end, value)], i);
      } else if (std::isnan(value)) {
        insert(sets[group.end + 1], i);
      }
    });
  }
}

// Replaces the rows at each split's place by those that go right there.
void RowSetPlan::answer_splits(std::span<RowSet> sets) const {
  for (const Group group : groups_) {
    const RowSet missing = sets[group.end + 1];
    RowSet not_zero = missing;
    for (std::size_t at = group.first; at <= group.end; ++at) {
      for (std::size_t w = 0; w < words; ++w) not_zero[w] |= sets[at][w];
    }
    RowSet above = sets[group.end];
    for (std::size_t at = group.end; at-- > group.first;) {
      const std::uint64_t if_zero = all_if(splits_[at].zero_goes_right);
      const std::uint64_t if_missing = all_if(splits_[at].missing_goes_right);
      for (std::size_t w = 0; w < words; ++w) {
        const std::uint64_t right = above[w] | (~not_zero[w] & if_zero) | (missing[w] & if_missing);
        above[w] |= std::exchange(sets[at][w], right);
      }
    }
  }
}

void RowSetPlan::add_values(const Matrix& matrix, std::span<const std::size_t> rows,
                            std::span<double> sums, Scratch& scratch) const {
  scratch.row_sets.assign(splits_.size() + most_tree_sets_, RowSet{});
  const std::span<RowSet> answers = std::span(scratch.row_sets).first(splits_.size());
  const std::span<RowSet> sets = std::span(scratch.row_sets).last(most_tree_sets_);
  sort_rows(matrix, rows, answers);
  answer_splits(answers);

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
