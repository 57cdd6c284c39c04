// Grows decision trees, one at a time, in one thread's memory.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "corpora/rng.h"
#include "models/learners/trees/split_search.h"

namespace clotscan::learners {

// What all the trees of a forest share.
struct GrowthPlan {
  const SortedColumns& columns;
  std::span<const Target> targets;
  std::size_t outputs;
  bool classifies;
  TreeOptions options;
  std::size_t columns_per_split;
  bool bootstrap;
};

class TreeGrower {
 public:
  explicit TreeGrower(const GrowthPlan& plan);
  TreeGrower(const TreeGrower&) = delete;
  TreeGrower& operator=(const TreeGrower&) = delete;

  // The tree depends on `rng` alone, and not on those grown before it.
  Tree grow(Rng rng);

 private:
  // A node that is still to be split or made a leaf, and its range of `order_`.
  struct Bud {
    std::uint32_t node;
    std::uint32_t begin;
    std::uint32_t end;
    std::uint32_t depth;
  };

  void draw_rows(Rng& rng);
  void add_up(std::span<const std::uint32_t> rows);
  [[nodiscard]] bool is_pure(std::span<const std::uint32_t> rows) const;
  Candidate find_split(const NodeRows& node, Rng& rng);
  std::uint32_t move_aside(const Candidate& candidate, std::uint32_t end);
  std::uint32_t add_outcome(const Target& any, bool pure, Tree& tree);

  const GrowthPlan& plan_;
  std::vector<Target> targets_;        // Weighted by how often each row was drawn.
  std::vector<std::uint32_t> order_;   // The rows drawn. Each node's lie together.
  std::vector<std::uint32_t> places_;  // Of each row in that order.
  std::vector<std::uint32_t> deck_;    // The columns, in order between nodes.
  std::vector<std::uint32_t> pure_outcomes_;
  Totals totals_;
  SortedColumns::Selection selection_;
  SplitSearch search_;
};

}  // namespace clotscan::learners
