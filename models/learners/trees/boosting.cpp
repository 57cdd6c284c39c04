#include "models/learners/trees/boosting.h"

#include <simdjson.h>

#include <algorithm>
#include <cmath>
#include <limits>
#include <vector>

#include "models/learners/checks.h"
#include "models/learners/classifier.h"
#include "models/learners/rows.h"
#include "models/learners/trees/xgboost_training.h"
#include "models/learners/validation.h"

namespace clotscan::learners {
namespace {

template <typename Number>
std::vector<Number> numbers(simdjson::dom::array json) {
  std::vector<Number> values;
  for (const double value : json) values.push_back(static_cast<Number>(value));
  return values;
}

Tree read_tree(simdjson::dom::element json, const CompactRows& rows, std::uint32_t output) {
  const auto lefts = numbers<int>(json["left_children"]);
  const auto rights = numbers<int>(json["right_children"]);
  const auto columns = numbers<std::size_t>(json["split_indices"]);
  const auto conditions = numbers<float>(json["split_conditions"]);  // At a leaf, its value.
  const auto missing_goes_left = numbers<int>(json["default_left"]);
  const auto covers = numbers<float>(json["sum_hessian"]);

  Tree tree{.first_output = output};
  std::vector<int> queue{0};
  for (std::size_t next = 0; next < queue.size(); ++next) {
    const int id = queue[next];
    Node& node = tree.nodes.emplace_back(Node{.cover = covers[id]});
    if (lefts[id] < 0) {
      node.outcome = tree.values.size();
      tree.values.push_back(conditions[id]);
      continue;
    }
    // XGBoost sends a value that equals the condition right, and takes an absent one as missing.
    const float threshold = std::nextafter(conditions[id], std::numeric_limits<float>::lowest());
    const bool missing_right = missing_goes_left[id] == 0;
    const bool zero_right = rows.matrix.is_sparse() ? missing_right : conditions[id] <= 0;
    node.split = {rows.source_columns[columns[id]], threshold, zero_right, missing_right};
    node.left = queue.size();
    queue.insert(queue.end(), {lefts[id], rights[id]});
  }
  return tree;
}

// `outputs` names the ensemble's output for each of XGBoost's.
void add_trees(const CompactRows& rows, BoostingProblem problem,
               std::span<const std::uint32_t> outputs, const BoostingOptions& options, Run run,
               Ensemble& ensemble) {
  if (rows.source_columns.empty()) return;
  for (const std::uint32_t output : outputs) {
    problem.starts.push_back(static_cast<float>(ensemble.bases[output]));
  }
  simdjson::dom::parser parser;
  const simdjson::dom::element model = parser.parse(run_xgboost(rows.matrix, problem, options, run))
                                           .at_pointer("/learner/gradient_booster/model");
  const auto groups = numbers<std::size_t>(model["tree_info"]);
  const simdjson::dom::array trees = model["trees"];
  for (const simdjson::dom::element tree : trees) {
    ensemble.trees.push_back(read_tree(tree, rows, outputs[groups[ensemble.trees.size()]]));
  }
}

// Those to train on, and then those to validate on.
std::vector<std::size_t> rows_of(Division division, BoostingProblem& problem) {
  problem.validation_rows = division.validation.size();
  std::vector<std::size_t> rows = std::move(division.training);
  rows.insert(rows.end(), division.validation.begin(), division.validation.end());
  return rows;
}

}  // namespace

// Boosting starts from the classes' shares. Of two classes, the first keeps a logit of 0.
Ensemble fit_trees(const Examples& examples, const BoostingOptions& options, Run run) {
  check(examples);
  check(options);
  const std::vector<ClassIndex> present = present_classes(examples);
  const std::vector<std::size_t> sizes = class_sizes(examples);
  const auto total = [&](ClassIndex index) {
    return static_cast<double>(sizes[index]) * examples.weight(index);
  };
  Ensemble ensemble{.columns = static_cast<std::uint32_t>(examples.matrix.columns()),
                    .boosted = true,
                    .bases = std::vector(examples.class_count, ruled_out)};
  for (const ClassIndex index : present) {
    ensemble.bases[index] = std::log(total(index) / total(present.front()));
  }
  if (present.size() == 1) return ensemble;

  const bool binary = present.size() == 2;
  BoostingProblem problem{binary ? "binary:logistic" : "multi:softprob"};
  const auto rows = rows_of(divide(examples, options.patience, run.seed), problem);
  for (const std::size_t row : rows) {
    const ClassIndex answer = examples.classes[row];
    problem.labels.push_back(
        static_cast<float>(std::ranges::lower_bound(present, answer) - present.begin()));
    problem.weights.push_back(static_cast<float>(examples.weight(answer)));
  }
  add_trees(compact(examples.matrix, rows), std::move(problem),
            std::span(present).subspan(binary ? 1 : 0), options, run, ensemble);
  return ensemble;
}

// XGBoost works in floats, so it gets only the distance from the mean.
Ensemble fit_trees(const RegressionExamples& examples, const BoostingOptions& options, Run run) {
  check(examples);
  check(options);
  const double mean = mean_target(examples);
  BoostingProblem problem{"reg:squarederror"};
  const auto rows = rows_of(divide(examples, options.patience, run.seed), problem);
  for (const std::size_t row : rows) {
    problem.labels.push_back(static_cast<float>(examples.targets[row] - mean));
    problem.weights.push_back(1);
  }
  Ensemble ensemble{.columns = static_cast<std::uint32_t>(examples.matrix.columns()),
                    .boosted = true,
                    .bases = {0}};
  const std::uint32_t output = 0;
  add_trees(compact(examples.matrix, rows), std::move(problem), {&output, 1}, options, run,
            ensemble);
  ensemble.bases = {mean};
  return ensemble;
}

}  // namespace clotscan::learners
