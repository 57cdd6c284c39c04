// On the way to a leaf, let z be the share of training rows that a column's splits let through,
// and o be 1 if they let this row through and 0 if not. With f(t) = z(1 - t) + ot, the leaf gives
// the column
//
//   its value x (o - z) x the integral from 0 to 1 of the product of the other columns' f(t).
//
// That is a polynomial, so a few Gauss-Legendre points integrate it exactly. Products pass down the
// tree and sums pass up, and a row costs nodes x points, where TreeSHAP's own recursion costs
// leaves x depth squared.
#include "models/shap/tree_shap.h"

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <numbers>
#include <utility>
#include <vector>

#include "corpora/parallel.h"

namespace clotscan::shap {
namespace {

using learners::Node;
using learners::Tree;

struct QuadraturePoint {
  double t;
  double weight;
};

// Exact from 0 to 1 for polynomials of a degree under 2 x count.
std::vector<QuadraturePoint> gauss_legendre(std::size_t count) {
  const auto n = static_cast<double>(count);
  std::vector<QuadraturePoint> points;
  for (std::size_t i = 0; i < count; ++i) {
    double x = std::cos(std::numbers::pi * (static_cast<double>(i) + 0.75) / (n + 0.5));
    double slope = 0;
    for (int step = 0; step < 6; ++step) {  // Newton's, towards a root of Legendre's polynomial.
      double before = 1;
      double value = x;
      for (std::size_t degree = 2; degree <= count; ++degree) {
        const auto k = static_cast<double>(degree);
        before = std::exchange(value, (((2 * k - 1) * x * value) - ((k - 1) * before)) / k);
      }
      slope = n * ((x * value) - before) / ((x * x) - 1);
      x -= value / slope;
    }
    points.push_back({(1 + x) / 2, 1 / ((1 - (x * x)) * slope * slope)});
  }
  return points;
}

// The branch that leads to a node.
struct Branch {
  std::uint32_t parent = 0;
  std::uint32_t column = 0;
  std::uint32_t earlier = 0;  // The nearest branch above it on the same column, or else the root.
  std::uint32_t columns = 0;  // Distinct ones, from the root to here.
  double share = 1;           // Of the parent's training rows.
  double z = 1;
  double value = 0;  // Of a leaf.
};

// What a column's splits, down to and with a branch, do with the row.
enum Passage : std::uint8_t { let_through, stopped_here, stopped_earlier, passages };

class TreeExplainer {
 public:
  TreeExplainer(const Tree& tree, std::span<const double> mix, double weight)
      : nodes_(tree.nodes), branches_(nodes_.size()), passage_(nodes_.size(), let_through) {
    for (std::uint32_t index = 0; index < nodes_.size(); ++index) {
      const Node& node = nodes_[index];
      if (!node.is_leaf()) add_branches(index);
      for (std::size_t k = 0; k < tree.width && node.is_leaf(); ++k) {
        const double value = tree.values[(std::size_t{node.outcome} * tree.width) + k];
        branches_[index].value += weight * mix[tree.first_output + k] * value;
      }
    }
    tabulate(gauss_legendre((std::ranges::max(branches_, {}, &Branch::columns).columns + 1) / 2));
  }

  // What the tree gives when every column is unknown.
  [[nodiscard]] double mean() const {
    std::vector<double> reach(nodes_.size(), 1);
    double sum = branches_.front().value;
    for (std::size_t index = 1; index < nodes_.size(); ++index) {
      reach[index] = reach[branches_[index].parent] * branches_[index].share;
      sum += reach[index] * branches_[index].value;
    }
    return sum;
  }

  void add_values(std::span<const float> row, std::span<double> values) {
    std::ranges::fill(at(products_, 0), 1);
    for (std::size_t index = 1; index < nodes_.size(); ++index) descend(index, row);
    for (std::size_t index = nodes_.size() - 1; index > 0; --index) {
      values[branches_[index].column] += ascend(index);
    }
  }

 private:
  void add_branches(std::uint32_t parent) {
    const Node& node = nodes_[parent];
    std::uint32_t earlier = parent;
    while (earlier != 0 && branches_[earlier].column != node.split.column) {
      earlier = branches_[earlier].parent;
    }
    const std::uint32_t columns = branches_[parent].columns + (earlier == 0 ? 1 : 0);
    for (const std::uint32_t child : {node.left, node.left + 1}) {
      const double share = node.cover > 0 ? double{nodes_[child].cover} / node.cover : 0.5;
      branches_[child] = {parent, node.split.column,           earlier, columns,
                          share,  share * branches_[earlier].z};
    }
  }

  // A branch replaces its column's earlier f, and its earlier (o - z) / f, with its own.
  void tabulate(std::span<const QuadraturePoint> points) {
    points_ = points.size();
    products_.resize(nodes_.size() * points_);
    factors_.resize(products_.size() * passages);
    credits_.resize(factors_.size());
    for (std::size_t index = 1; index < nodes_.size(); ++index) {
      const Branch& branch = branches_[index];
      const double earlier_z = branches_[branch.earlier].z;
      for (std::size_t i = 0; i < points_; ++i) {
        const auto [t, weight] = points[i];
        const double earlier_f = (earlier_z * (1 - t)) + t;
        const auto set = [&](Passage passage, double f, double credit) {
          at(factors_, (index * passages) + passage)[i] = f / earlier_f;
          at(credits_, (index * passages) + passage)[i] =
              weight * (credit - ((1 - earlier_z) / earlier_f));
        };
        const double f = (branch.z * (1 - t)) + t;
        set(let_through, f, (1 - branch.z) / f);
        set(stopped_here, branch.z * (1 - t), -1 / (1 - t));
        at(factors_, (index * passages) + stopped_earlier)[i] = branch.share;
      }
    }
  }

  void descend(std::size_t index, std::span<const float> row) {
    const Branch& branch = branches_[index];
    const Node& parent = nodes_[branch.parent];
    const bool taken = parent.split.goes_right(row[branch.column]) == (index != parent.left);
    const Passage own = taken ? let_through : stopped_here;
    passage_[index] = passage_[branch.earlier] == let_through ? own : stopped_earlier;
    const auto above = at(products_, branch.parent);
    const auto factors = at(factors_, (index * passages) + passage_[index]);
    const auto products = at(products_, index);
    for (std::size_t i = 0; i < points_; ++i) products[i] = above[i] * factors[i];
  }

  // Turns the node's products into their sum over the leaves below, each times its value. Returns
  // what the branch gives its column.
  double ascend(std::size_t index) {
    const auto sums = at(products_, index);
    const auto credits = at(credits_, (index * passages) + passage_[index]);
    const Node& node = nodes_[index];
    const auto left = at(products_, node.left);
    const auto right = at(products_, node.left + 1);
    double credit = 0;
    for (std::size_t i = 0; i < points_; ++i) {
      sums[i] = node.is_leaf() ? sums[i] * branches_[index].value : left[i] + right[i];
      credit += sums[i] * credits[i];
    }
    return credit;
  }

  std::span<double> at(std::vector<double>& table, std::size_t entry) const {
    return std::span(table).subspan(entry * points_, points_);
  }

  std::span<const Node> nodes_;
  std::vector<Branch> branches_;
  std::vector<Passage> passage_;
  // An entry of these tables has a number for each point.
  std::size_t points_ = 0;
  std::vector<double> factors_;   // For each node, for each passage.
  std::vector<double> credits_;   // Likewise.
  std::vector<double> products_;  // For each node.
};

}  // namespace

Explanation explain_trees(const learners::Ensemble& ensemble, std::span<const double> mix,
                          Rows rows, std::size_t threads) {
  const std::size_t count = rows.rows.size();
  const std::size_t width = ensemble.columns;
  Explanation explanation{.columns = width, .values = std::vector<double>(count * width)};
  for (std::size_t k = 0; k < mix.size(); ++k) explanation.base += mix[k] * ensemble.bases[k];
  const double weight = ensemble.boosted ? 1 : 1 / static_cast<double>(ensemble.trees.size());

  // Each part takes its rows through one tree at a time, whose tables then stay in the cache.
  const std::size_t parts = std::max<std::size_t>(std::min(threads, count), 1);
  parallel_for(parts, threads, [&](std::size_t part, std::size_t /*worker*/) {
    for (const Tree& tree : ensemble.trees) {
      TreeExplainer explainer(tree, mix, weight);
      if (part == 0) explanation.base += explainer.mean();
      for (std::size_t i = part * count / parts; i < (part + 1) * count / parts; ++i) {
        explainer.add_values(rows.matrix.row(rows.rows[i]).values,
                             std::span(explanation.values).subspan(i * width, width));
      }
    }
  });
  return explanation;
}

}  // namespace clotscan::shap
