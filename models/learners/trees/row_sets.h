// Sends a whole block of rows down each tree at once, as sets of bits.
//
// Trees over words are long chains, so a row that walks them alone takes thousands of steps. Here
// each distinct split is answered once for the block, and a node costs a few vector instructions
// however many rows reach it.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "corpora/matrix.h"
#include "models/learners/scratch.h"
#include "models/learners/trees/ensemble.h"

namespace clotscan::learners {

class RowSetPlan {
 public:
  // The ensemble must outlive the plan.
  explicit RowSetPlan(const Ensemble& ensemble);

  // Adds the trees' values to each row's sums, in the trees' order. At most `block_rows` rows.
  void add_values(const Matrix& matrix, std::span<const std::size_t> rows, std::span<double> sums,
                  Scratch& scratch) const;

 private:
  // A tree's sets are one for each outcome, and then one for each node.
  struct Step {
    std::uint32_t from;
    std::uint32_t split;
    std::uint32_t left;
    std::uint32_t right;
  };

  // The places of one column's splits, from `first` up to `end`. Two more follow: `end` stands for
  // the values above every threshold, and `end + 1` for the missing ones.
  struct Group {
    std::uint32_t first = 0;
    std::uint32_t end = 0;
  };

  void collect_splits();
  void plan_steps(const Tree& tree);
  void sort_rows(const Matrix& matrix, std::span<const std::size_t> rows,
                 std::span<RowSet> sets) const;
  void answer_splits(std::span<RowSet> sets) const;

  const Ensemble& ensemble_;
  std::vector<Split> splits_;  // For each place. A group's are distinct and sorted.
  std::vector<float> thresholds_;
  std::vector<Group> groups_;
  std::vector<Group> group_of_column_;    // Those with no split share an empty one.
  std::vector<std::vector<Step>> steps_;  // For each tree.
  std::size_t most_tree_sets_ = 0;
};

}  // namespace clotscan::learners
