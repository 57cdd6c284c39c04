#include "models/learners/trees/tree_grower.h"

#include <algorithm>
#include <limits>
#include <numeric>
#include <utility>

namespace clotscan::learners {
namespace {

constexpr std::uint32_t none = std::numeric_limits<std::uint32_t>::max();

}  // namespace

TreeGrower::TreeGrower(const GrowthPlan& plan)
    : plan_(plan),
      targets_(plan.targets.begin(), plan.targets.end()),
      places_(targets_.size()),
      deck_(plan.columns.count()),
      totals_{std::vector<double>(plan.outputs)},
      search_(targets_, plan.outputs, plan.options) {
  std::iota(deck_.begin(), deck_.end(), 0);
}

Tree TreeGrower::grow(Rng rng) {
  draw_rows(rng);
  pure_outcomes_.assign(plan_.outputs, none);
  Tree tree{.nodes = {Node()}, .width = static_cast<std::uint32_t>(plan_.outputs)};
  std::vector<Bud> buds{{0, 0, static_cast<std::uint32_t>(order_.size()), 0}};
  bool totals_known = false;
  while (!buds.empty()) {
    const Bud bud = buds.back();
    buds.pop_back();
    const auto rows = std::span(order_).subspan(bud.begin, bud.end - bud.begin);
    if (!totals_known) add_up(rows);
    const bool pure = is_pure(rows);
    const bool may_split = !pure && rows.size() / 2 >= plan_.options.min_leaf_rows &&
                           bud.depth < plan_.options.max_depth.value_or(none);
    const Candidate best = may_split ? find_split({rows, places_, bud.begin}, rng) : Candidate();
    // Subtraction leaves rounding errors, which a leaf's probabilities must not have.
    if (totals_known && !best.found()) add_up(rows);
    // The rows that a split does not move are the next bud, and the totals follow them.
    totals_known = best.found();

    Node& node = tree.nodes[bud.node];
    node.cover = static_cast<float>(std::max(totals_.weight, 0.0));
    if (!best.found()) {
      node.outcome = add_outcome(targets_[rows.front()], pure, tree);
      continue;
    }
    node.split = best.split;
    node.split.column = plan_.columns.source(best.split.column);
    node.left = tree.nodes.size();
    const std::uint32_t middle = move_aside(best, bud.end);
    buds.push_back({node.left + (best.right ? 1 : 0), middle, bud.end, bud.depth + 1});
    buds.push_back({node.left + (best.right ? 0 : 1), bud.begin, middle, bud.depth + 1});
    tree.nodes.resize(tree.nodes.size() + 2);
  }
  tree.nodes.shrink_to_fit();
  return tree;
}

void TreeGrower::draw_rows(Rng& rng) {
  std::vector<std::uint32_t> draws(targets_.size(), plan_.bootstrap ? 0 : 1);
  if (plan_.bootstrap) {
    for (std::size_t i = 0; i < draws.size(); ++i) ++draws[rng.below(draws.size())];
  }
  order_.resize(draws.size());
  std::uint32_t drawn = 0;
  for (std::uint32_t row = 0; row < draws.size(); ++row) {
    targets_[row].weight = plan_.targets[row].weight * draws[row];
    places_[row] = draws[row] > 0 ? drawn : none;
    order_[drawn] = row;
    drawn += draws[row] > 0 ? 1 : 0;
  }
  order_.resize(drawn);
}

void TreeGrower::add_up(std::span<const std::uint32_t> rows) {
  totals_.clear();
  for (const std::uint32_t row : rows) totals_.add(targets_[row]);
}

bool TreeGrower::is_pure(std::span<const std::uint32_t> rows) const {
  const Target& first = targets_[rows.front()];
  return std::ranges::all_of(rows, [&](std::uint32_t row) {
    return targets_[row].output == first.output && targets_[row].value == first.value;
  });
}

// Deals columns at random, and deals again for as long as none can divide the rows.
Candidate TreeGrower::find_split(const NodeRows& node, Rng& rng) {
  Candidate best;
  std::size_t dealt = 0;
  while (!best.found() && dealt < deck_.size()) {
    const std::size_t first = dealt;
    for (; dealt < std::min(first + plan_.columns_per_split, deck_.size()); ++dealt) {
      std::swap(deck_[dealt], deck_[dealt + rng.below(deck_.size() - dealt)]);
    }
    plan_.columns.select(node, std::span(deck_).subspan(first, dealt - first), selection_);
    best = search_.find(totals_, selection_.columns());
  }
  // Further on, only the places of the dealt columns have changed.
  for (std::uint32_t place = 0; place < dealt; ++place) {
    const std::uint32_t column = std::exchange(deck_[place], place);
    if (column >= dealt) deck_[column] = column;
  }
  return best;
}

// Moves the candidate's rows to the end of their node's range and out of its totals, and returns
// where they begin.
std::uint32_t TreeGrower::move_aside(const Candidate& candidate, std::uint32_t end) {
  for (const std::span<const Cell> cells : {candidate.cells, candidate.missing}) {
    for (const Cell cell : cells) {
      totals_.remove(targets_[cell.row]);
      const std::uint32_t displaced = order_[--end];
      std::swap(order_[places_[cell.row]], order_[end]);
      std::swap(places_[cell.row], places_[displaced]);
    }
  }
  return end;
}

// The pure leaves of one class share their outcome.
std::uint32_t TreeGrower::add_outcome(const Target& any, bool pure, Tree& tree) {
  const std::uint32_t outcome = tree.values.size() / tree.width;
  if (pure && plan_.classifies) {
    if (pure_outcomes_[any.output] != none) return pure_outcomes_[any.output];
    pure_outcomes_[any.output] = outcome;
  }
  for (const double sum : totals_.sums) tree.values.push_back(sum / totals_.weight);
  return outcome;
}

}  // namespace clotscan::learners
