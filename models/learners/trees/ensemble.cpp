#include "models/learners/trees/ensemble.h"

#include "models/learners/saved_model.h"

namespace clotscan::learners {
namespace {

constexpr std::size_t least_node_bytes = 12;

void save_tree(const Tree& tree, ArchiveWriter& out) {
  out.number<std::uint32_t>(tree.first_output);
  out.number<std::uint32_t>(tree.width);
  out.numbers<double>(tree.values);
  out.number<std::uint64_t>(tree.nodes.size());
  for (const Node& node : tree.nodes) {
    out.number<float>(node.cover);
    out.number<std::uint32_t>(node.left);
    if (node.is_leaf()) {
      out.number<std::uint32_t>(node.outcome);
      continue;
    }
    out.number<std::uint32_t>(node.split.column);
    out.number<float>(node.split.threshold);
    out.flag(node.split.zero_goes_right);
    out.flag(node.split.missing_goes_right);
  }
}

Split load_split(ArchiveReader& in, std::size_t columns) {
  const Split split{in.number<std::uint32_t>(), in.number<float>(), in.flag(), in.flag()};
  in.require(split.column < columns && !std::isnan(split.threshold), "an unusable split");
  return split;
}

Tree load_tree(ArchiveReader& in, const Ensemble& ensemble) {
  Tree tree;
  tree.first_output = in.number<std::uint32_t>();
  tree.width = in.number<std::uint32_t>();
  tree.values = read_finite<double>(in);
  tree.nodes.resize(in.count(least_node_bytes));
  in.require(!tree.nodes.empty() && tree.width > 0 &&
                 std::size_t{tree.first_output} + tree.width <= ensemble.bases.size(),
             "a tree of the wrong size");

  const std::size_t outcomes = tree.values.size() / tree.width;
  std::vector<bool> has_parent(tree.nodes.size());
  for (std::size_t index = 0; index < tree.nodes.size(); ++index) {
    Node& node = tree.nodes[index];
    node.cover = in.number<float>();
    node.left = in.number<std::uint32_t>();
    in.require(node.cover >= 0 && has_parent[index] == (index > 0), "a node outside its tree");
    if (node.is_leaf()) {
      node.outcome = in.number<std::uint32_t>();
      in.require(node.outcome < outcomes, "a leaf without a value");
      continue;
    }
    node.split = load_split(in, ensemble.columns);
    for (const std::size_t child : {std::size_t{node.left}, std::size_t{node.left} + 1}) {
      in.require(child > index && child < tree.nodes.size() && !has_parent[child],
                 "a branch that leads nowhere");
      has_parent[child] = true;
    }
  }
  return tree;
}

}  // namespace

void Ensemble::save(ArchiveWriter& out) const {
  out.choice(ModelKind::trees);
  out.number<std::uint32_t>(columns);
  out.flag(boosted);
  out.numbers<double>(bases);
  out.number<std::uint64_t>(trees.size());
  for (const Tree& tree : trees) save_tree(tree, out);
}

Ensemble Ensemble::load(ArchiveReader& in) {
  require_kind(in, ModelKind::trees);
  Ensemble ensemble{in.number<std::uint32_t>(), in.flag(), read_intercepts(in)};
  for (std::size_t left = in.count(least_node_bytes); left > 0; --left) {
    ensemble.trees.push_back(load_tree(in, ensemble));
  }
  in.require(ensemble.boosted || !ensemble.trees.empty(), "a forest without trees");
  return ensemble;
}

}  // namespace clotscan::learners
