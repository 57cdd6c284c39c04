// Finds the threshold that divides a node's rows best.
#pragma once

#include <cstddef>
#include <cstdint>
#include <limits>
#include <span>
#include <vector>

#include "models/learners/options.h"
#include "models/learners/trees/ensemble.h"
#include "models/learners/trees/sorted_columns.h"

namespace clotscan::learners {

// What a row adds to a node: `value` x `weight` to the sum of one output. For a class, the output
// is the class and the value 1. Gini impurity is then squared error, so one search serves both.
struct Target {
  double weight;
  double value;
  std::uint32_t output;
};

struct Totals {
  std::vector<double> sums;  // For each output.
  double weight = 0;
  std::size_t rows = 0;

  void clear();
  void add(const Target& target) {
    sums[target.output] += target.value * target.weight;
    weight += target.weight;
    ++rows;
  }
  void remove(const Target& target) {
    sums[target.output] -= target.value * target.weight;
    weight -= target.weight;
    --rows;
  }
};

// The rows of `cells` and `missing` go to one side, and all others to the other.
struct Candidate {
  double score = -std::numeric_limits<double>::infinity();
  Split split;
  bool right = false;
  std::span<const Cell> cells;
  std::span<const Cell> missing;

  [[nodiscard]] bool found() const { return !cells.empty() || !missing.empty(); }
};

class SplitSearch {
 public:
  // The targets, one for each row, must outlive the search.
  SplitSearch(std::span<const Target> targets, std::size_t outputs, const TreeOptions& options);

  // Not found, if none of the columns can divide the node.
  Candidate find(const Totals& node, std::span<const SortedColumns::Selection::Column> columns);

 private:
  std::span<const Target> targets_;
  TreeOptions options_;
  std::vector<double> side_sums_;
};

}  // namespace clotscan::learners
