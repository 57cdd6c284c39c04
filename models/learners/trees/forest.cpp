#include "models/learners/trees/forest.h"

#include <algorithm>
#include <cmath>
#include <memory>
#include <utility>
#include <vector>

#include "corpora/parallel.h"
#include "models/learners/checks.h"
#include "models/learners/trees/tree_grower.h"

namespace clotscan::learners {
namespace {

struct Task {
  const Matrix& matrix;
  std::span<const std::size_t> rows;
  bool classifies;
  std::vector<double> bases;
  std::vector<Target> targets;
};

Task task_of(const Examples& examples) {
  check(examples);
  Task task{examples.matrix, examples.rows, true, std::vector<double>(examples.class_count)};
  for (const std::size_t row : examples.rows) {
    task.targets.push_back({examples.weight(examples.classes[row]), 1, examples.classes[row]});
  }
  return task;
}

// Targets are centred, or a large mean would drown their differences in the sums of squares.
Task task_of(const RegressionExamples& examples) {
  check(examples);
  const double mean = mean_target(examples);
  Task task{examples.matrix, examples.rows, false, {mean}};
  for (const std::size_t row : examples.rows) {
    task.targets.push_back({1, examples.targets[row] - mean, 0});
  }
  return task;
}

// Columns that no example uses are never dealt, so only the used share of the number is.
std::size_t columns_per_split(const Task& task, const ForestOptions& options, std::size_t used) {
  const std::size_t all = std::max<std::size_t>(task.matrix.columns(), 1);
  const auto root = static_cast<std::size_t>(std::sqrt(all));
  const std::size_t asked = options.columns_per_split.value_or(task.classifies ? root : all);
  return ((std::min(asked, all) * used) + all - 1) / all;
}

Ensemble grow_forest(Task task, const ForestOptions& options, bool bootstrap, Run run) {
  check(options);
  const SortedColumns columns(task.matrix, task.rows, run.threads);
  GrowthPlan plan{.columns = columns,
                  .targets = task.targets,
                  .outputs = task.bases.size(),
                  .classifies = task.classifies,
                  .options = options.tree,
                  .columns_per_split = columns_per_split(task, options, columns.count()),
                  .bootstrap = bootstrap};
  if (!task.classifies) plan.options.criterion = Criterion::gini;

  std::vector<Tree> trees(options.trees);
  std::vector<std::unique_ptr<TreeGrower>> growers(std::max<std::size_t>(run.threads, 1));
  parallel_for(trees.size(), run.threads, [&](std::size_t index, std::size_t worker) {
    if (!growers[worker]) growers[worker] = std::make_unique<TreeGrower>(plan);
    trees[index] = growers[worker]->grow(Rng(run.seed, index));
  });
  return {.columns = static_cast<std::uint32_t>(task.matrix.columns()),
          .bases = std::move(task.bases),
          .trees = std::move(trees)};
}

Ensemble grow_one(Task task, const TreeOptions& options, Run run) {
  const std::size_t all = std::max<std::size_t>(task.matrix.columns(), 1);
  return grow_forest(std::move(task), {1, options, all}, /*bootstrap=*/false, run);
}

}  // namespace

Ensemble fit_trees(const Examples& examples, const TreeOptions& options, Run run) {
  return grow_one(task_of(examples), options, run);
}

Ensemble fit_trees(const Examples& examples, const ForestOptions& options, Run run) {
  return grow_forest(task_of(examples), options, /*bootstrap=*/true, run);
}

Ensemble fit_trees(const RegressionExamples& examples, const TreeOptions& options, Run run) {
  return grow_one(task_of(examples), options, run);
}

Ensemble fit_trees(const RegressionExamples& examples, const ForestOptions& options, Run run) {
  return grow_forest(task_of(examples), options, /*bootstrap=*/true, run);
}

}  // namespace clotscan::learners
