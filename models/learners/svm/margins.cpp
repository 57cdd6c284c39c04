#include "models/learners/svm/margins.h"

#include <algorithm>
#include <cmath>
#include <set>
#include <unordered_map>
#include <utility>

#include "corpora/parallel.h"

namespace clotscan::learners {
namespace {

constexpr std::size_t fold_count = 5;

struct Fold {
  std::vector<std::size_t> training;
  std::vector<std::size_t> held_out;
};

// Every fold trains on every class, so a class that lies within one fold is never held out.
std::vector<Fold> make_folds(const Examples& examples, Rng rng) {
  std::vector<std::size_t> rows(examples.rows.begin(), examples.rows.end());
  rng.shuffle(rows);
  std::ranges::stable_sort(rows, {}, [&](std::size_t row) { return examples.classes[row]; });
  std::unordered_map<std::size_t, std::size_t> fold_of_group;
  std::vector<std::size_t> dealt;
  std::vector<std::set<std::size_t>> folds_of_class(examples.class_count);
  for (const std::size_t row : rows) {
    const std::size_t group = examples.groups.empty() ? dealt.size() : examples.groups[row];
    dealt.push_back(fold_of_group.emplace(group, fold_of_group.size() % fold_count).first->second);
    folds_of_class[examples.classes[row]].insert(dealt.back());
  }
  std::vector<Fold> folds(fold_count);
  for (std::size_t i = 0; i < rows.size(); ++i) {
    const bool alone = folds_of_class[examples.classes[rows[i]]].size() == 1;
    for (std::size_t fold = 0; fold < fold_count; ++fold) {
      const bool held_out = !alone && dealt[i] == fold;
      (held_out ? folds[fold].held_out : folds[fold].training).push_back(rows[i]);
    }
  }
  std::erase_if(folds, [](const Fold& fold) { return fold.held_out.empty(); });
  return folds;
}

// The margins of some rows, for each class that has an example.
struct MarginTable {
  std::size_t width;
  std::vector<double> margins;
  std::vector<double> targets;  // The probabilities that they should give.
};

// Minimises the log loss, which is convex in the scale, by bisecting its slope.
double fit_scale(const MarginTable& table) {
  double largest = 0;
  for (const double margin : table.margins) largest = std::max(largest, std::abs(margin));
  if (largest < 1e-9) return 1;
  // Margins that held-out rows contradict give nearly even odds, but are never turned round.
  double low = 0.05 / largest;
  double high = 1000 / largest;
  std::vector<double> scores(table.width);
  while (high > 1.002 * low) {
    const double scale = std::sqrt(low * high);
    double slope = 0;
    for (std::size_t at = 0; at < table.margins.size(); at += table.width) {
      for (std::size_t k = 0; k < table.width; ++k) scores[k] = scale * table.margins[at + k];
      softmax(scores);
      for (std::size_t k = 0; k < table.width; ++k) {
        slope += (scores[k] - table.targets[at + k]) * table.margins[at + k];
      }
    }
    (slope > 0 ? high : low) = scale;
  }
  return low;
}

// Platt's targets: a few examples that are all classified rightly do not justify certainty.
void add_targets(ClassIndex answer, std::size_t size, std::span<const ClassIndex> present,
                 MarginTable& table) {
  const double doubt = 1 / static_cast<double>(size + 2);
  for (const ClassIndex index : present) {
    table.targets.push_back(index == answer ? 1 - doubt
                                            : doubt / static_cast<double>(present.size() - 1));
  }
}

}  // namespace

LinearModel fit_margins(const Examples& examples, const MarginSolver& solver, Run run) {
  const std::vector<ClassIndex> present = present_classes(examples);
  std::vector<float> weights(solver.features() * examples.class_count);
  std::vector<double> intercepts(examples.class_count, ruled_out);
  intercepts[present.front()] = 0;
  if (present.size() == 1) return {std::move(weights), std::move(intercepts)};

  // The first fold is the model itself. It is judged on its own rows only if no other can be.
  const std::vector<std::size_t> sizes = class_sizes(examples);
  std::vector<Fold> folds = make_folds(examples, Rng(run.seed));
  const std::vector<std::size_t> all(examples.rows.begin(), examples.rows.end());
  folds.insert(folds.begin(), {all, folds.empty() ? all : std::vector<std::size_t>()});

  MarginTable table{.width = present.size()};
  std::vector<std::size_t> starts;
  for (const Fold& fold : folds) {
    starts.push_back(table.targets.size());
    for (const std::size_t row : fold.held_out) {
      add_targets(examples.classes[row], sizes[examples.classes[row]], present, table);
    }
  }
  table.margins.resize(table.targets.size());

  // Of two classes, the first keeps a margin of 0.
  const std::size_t first = present.size() == 2 ? 1 : 0;
  const std::size_t solved = present.size() - first;
  std::vector<Hyperplane> planes(present.size());
  parallel_for(folds.size() * solved, run.threads, [&](std::size_t job, std::size_t /*worker*/) {
    const std::size_t fold = job / solved;
    const std::size_t k = first + (job % solved);
    Examples training = examples;
    training.rows = folds[fold].training;
    Rng rng(run.seed, 1 + job);
    Hyperplane plane =
        solver.separate(training, present[k], fold == 0 ? Precision::full : Precision::rough, rng);
    for (std::size_t at = starts[fold] + k; const std::size_t row : folds[fold].held_out) {
      table.margins[at] = solver.margin(plane, row);
      at += table.width;
    }
    if (fold == 0) planes[k] = std::move(plane);
  });

  const double scale = fit_scale(table);
  for (std::size_t k = first; k < present.size(); ++k) {
    for (std::size_t j = 0; j < solver.features(); ++j) {
      weights[(j * examples.class_count) + present[k]] = static_cast<float>(scale * planes[k][j]);
    }
    intercepts[present[k]] = scale * planes[k].back();
  }
  return {std::move(weights), std::move(intercepts)};
}

}  // namespace clotscan::learners
