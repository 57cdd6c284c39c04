#include "models/risk/steps/selection.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <functional>
#include <map>
#include <numeric>
#include <utility>

#include "corpora/error.h"
#include "models/learners/trees/forest.h"
#include "models/learners/trees/tree_models.h"
#include "models/metrics/regression.h"
#include "models/risk/steps/correlation.h"
#include "models/risk/steps/design.h"
#include "models/shap/shap.h"

namespace clotscan::risk {
namespace {

constexpr std::size_t most_rows = 2000;  // That a forest learns from here.
constexpr std::size_t ranking_trees = 50;

constexpr std::size_t shap_round_count = 2;
constexpr std::size_t most_explained = 300;
constexpr double least_shap_range = 0.2;
constexpr double kept_share = 0.85;
constexpr double most_correlation = 0.9;

constexpr std::size_t fewest_kept = 3;
constexpr std::size_t most_kept = 12;
constexpr std::size_t inner_folds = 3;

using Places = std::vector<std::size_t>;

std::span<const std::size_t> first_of(std::span<const std::size_t> rows, std::size_t most) {
  return rows.first(std::min(rows.size(), most));
}

// 0, 1, ... in the order of falling score.
Places ranking(std::span<const double> scores) {
  Places order(scores.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::stable_sort(order, std::greater(), [&](std::size_t i) { return scores[i]; });
  return order;
}

// Some of a design's inputs, as a matrix of their own.
struct Subset {
  Subset(const Design& design, std::span<const std::size_t> inputs)
      : matrix(pick(design.matrix, learners::all_rows(design.matrix),
                    design.preparation.columns_of(inputs))) {
    for (const std::size_t column : design.preparation.columns_of(inputs)) {
      place_of.push_back(static_cast<std::size_t>(
          std::ranges::find(inputs, design.preparation.input_of(column)) - inputs.begin()));
    }
  }

  Matrix matrix;
  Places place_of;  // Each column's input, among those given.
};

// What a forest's splits on each column take off the squared error.
std::vector<double> gains(const learners::Ensemble& forest) {
  std::vector<double> sums(forest.columns);
  for (const learners::Tree& tree : forest.trees) {
    std::vector<double> means(tree.nodes.size());
    for (std::size_t i = tree.nodes.size(); i-- > 0;) {
      const learners::Node& node = tree.nodes[i];
      if (node.is_leaf()) {
        means[i] = tree.values[node.outcome];
        continue;
      }
      const double left = tree.nodes[node.left].cover;
      const double right = tree.nodes[node.left + 1].cover;
      const double gap = means[node.left] - means[node.left + 1];
      means[i] = means[node.left + 1] + (gap * left / (left + right));
      sums[node.split.column] += gap * gap * left * right / (left + right);
    }
  }
  return sums;
}

class Selector {
 public:
  Selector(const FeatureTable& table, Design design, std::uint64_t seed, Selected& result)
      : table_(table),
        design_(std::move(design)),
        seed_(seed),
        result_(result),
        all_(design_.features.size()) {
    std::iota(all_.begin(), all_.end(), 0);
  }

  void by_shap() {
    Places inputs = all_;
    for (std::size_t round = 0; round < shap_round_count; ++round) {
      Places kept = shap_round(inputs);
      record(inputs, kept, std::nullopt);
      if (std::exchange(inputs, kept).size() == kept.size()) break;
    }
    keep(without_repeats(inputs));
  }

  // Each inner fold eliminates on its own, so that the number to keep is judged on unseen rows.
  void by_elimination() {
    const auto sample = first_of(design_.examples, most_rows);
    const std::vector<Split> folds =
        folds_of(table_, at_places(design_.sources, sample), inner_folds, Rng(seed_, 3));
    std::map<std::size_t, double> scores;
    for (const Split& fold : folds) {
      const Places held = at_places(sample, fold.test);
      eliminate(at_places(sample, fold.train), fewest_kept,
                [&](const Places& inputs, const Subset& subset, const learners::Regressor& forest) {
                  metrics::Predictions made{.predicted = forest.predict(subset.matrix, held, 1)};
                  for (const std::size_t row : held) made.truth.push_back(design_.amounts[row]);
                  scores[inputs.size()] +=
                      metrics::r_squared(made).value_or(0) / static_cast<double>(folds.size());
                });
    }
    std::size_t best = std::min(all_.size(), fewest_kept);
    for (const auto [size, score] : scores) {
      if (size <= most_kept && score > scores[best]) best = size;
    }
    std::vector<Places> path;
    eliminate(sample, best, [&](const Places& inputs, auto&&...) { path.push_back(inputs); });
    for (std::size_t i = 0; i < path.size(); ++i) {
      record(path[i], path[std::min(i + 1, path.size() - 1)], scores[path[i].size()]);
    }
    keep(path.back());
  }

 private:
  [[nodiscard]] const std::string& name(std::size_t input) const {
    return table_.features[design_.features[input]].name;
  }

  void record(const Places& before, const Places& after, std::optional<double> score) {
    SelectionRound& round =
        result_.rounds.emplace_back(before.size(), std::vector<std::string>(), score);
    for (const std::size_t input : before) {
      if (std::ranges::count(after, input) == 0) round.dropped.push_back(name(input));
    }
  }

  void keep(Places inputs) {
    std::ranges::sort(inputs);
    result_.features = at_places(design_.features, inputs);
  }

  // Those that stay, the most important first.
  [[nodiscard]] Places shap_round(const Places& inputs) const {
    const Subset subset(design_, inputs);
    const learners::TreeClassifier forest(learners::fit_trees(
        learners::Examples{subset.matrix, first_of(design_.examples, most_rows), design_.classes,
                           2},
        learners::ForestOptions{.trees = ranking_trees, .tree = {.max_depth = 5}},
        {.seed = seed_}));
    const shap::Rows rows{subset.matrix, first_of(design_.examples, most_explained)};
    const shap::Explanation by_column = shap::explain(forest, rows, rows);
    shap::Explanation by_input{.columns = inputs.size(),
                               .values = std::vector<double>(rows.rows.size() * inputs.size())};
    for (std::size_t i = 0; i < by_column.values.size(); ++i) {
      const std::size_t row = i / by_column.columns;
      by_input.values[(row * inputs.size()) + subset.place_of[i % by_column.columns]] +=
          by_column.values[i];
    }
    const std::vector<double> importance = by_input.importances();
    const std::vector<double> range = by_input.ranges();
    double needed = kept_share * std::reduce(importance.begin(), importance.end());
    Places kept;
    for (const std::size_t place : ranking(importance)) {
      if (!kept.empty() && needed <= 0 && range[place] < least_shap_range) continue;
      kept.push_back(inputs[place]);
      needed -= importance[place];
    }
    return kept;
  }

  // Of two inputs that say the same, the later goes.
  Places without_repeats(const Places& inputs) {
    const Places real = learners::all_rows(design_.matrix);
    const auto rows = first_of(real, std::min(design_.sources.size(), most_rows));
    Places kept;
    std::vector<std::pair<std::size_t, std::vector<double>>> compared;
    for (const std::size_t input : inputs) {
      const Places columns = design_.preparation.columns_of(std::array{input});
      if (columns.size() == 1) {
        std::vector<double> values = column_of(design_.matrix, rows, columns.front());
        const auto twin = std::ranges::find_if(compared, [&](const auto& other) {
          return std::abs(correlation(values, other.second)) > most_correlation;
        });
        if (twin != compared.end()) {
          result_.left_out.push_back(
              {name(input), fmt::format("it repeats {} (correlation {:.2f})", name(twin->first),
                                        correlation(values, twin->second))});
          continue;
        }
        compared.emplace_back(input, std::move(values));
      }
      kept.push_back(input);
    }
    return kept;
  }

  // Calls `visit(inputs, subset, forest)` for each set, from all of the inputs down to `fewest`.
  template <typename Visit>
  void eliminate(std::span<const std::size_t> rows, std::size_t fewest, Visit visit) const {
    for (Places inputs = all_;;) {
      const Subset subset(design_, inputs);
      const learners::TreeRegressor forest(learners::fit_trees(
          learners::RegressionExamples{subset.matrix, rows, design_.amounts},
          learners::ForestOptions{.trees = ranking_trees, .tree = {.min_leaf_rows = 5}},
          {.seed = seed_}));
      visit(inputs, subset, forest);
      if (inputs.size() <= fewest) return;
      std::vector<double> importance(inputs.size());
      for (std::size_t column = 0; const double gain : gains(forest.ensemble())) {
        importance[subset.place_of[column++]] += gain;
      }
      const std::size_t next = inputs.size() > most_kept
                                   ? std::max(most_kept, 3 * inputs.size() / 4)
                                   : inputs.size() - 1;
      inputs = at_places(inputs, first_of(ranking(importance), next));
    }
  }

  const FeatureTable& table_;
  Design design_;
  std::uint64_t seed_;
  Selected& result_;
  Places all_;
};

Selected usable_features(const FeatureTable& table, std::span<const std::size_t> rows,
                         const Recipe& recipe) {
  const std::size_t width = table.features.size();
  std::vector<std::size_t> gaps(width);
  std::vector<float> lowest(width, HUGE_VALF);
  std::vector<float> highest(width, -HUGE_VALF);
  for (const std::size_t row : rows) {
    for (std::size_t i = 0; const float value : table.values.row(row).values) {
      gaps[i] += std::isnan(value) ? 1 : 0;
      lowest[i] = std::min(lowest[i], value);
      highest[i] = std::max(highest[i], value);
      ++i;
    }
  }
  Selected usable;
  for (std::size_t i = 0; i < width; ++i) {
    const std::string& name = table.features[i].name;
    // Where gaps stay, they can be what varies.
    const bool gaps_vary = recipe.imputation == Imputation::none && gaps[i] % rows.size() != 0;
    if (static_cast<double>(gaps[i]) > recipe.most_missing * static_cast<double>(rows.size())) {
      usable.left_out.push_back(
          {name, fmt::format("over {:.0f}% missing", 100 * recipe.most_missing)});
    } else if (lowest[i] >= highest[i] && !gaps_vary) {
      usable.left_out.push_back({name, "it does not vary"});
    } else {
      usable.features.push_back(i);
    }
  }
  // Learners draw columns by their places, and a model must not depend on the table's order.
  std::ranges::stable_sort(usable.features, {}, [&](std::size_t i) -> const std::string& {
    return table.features[i].name;
  });
  return usable;
}

}  // namespace

Selected select_features(const FeatureTable& table, std::span<const std::size_t> rows,
                         const Recipe& recipe, std::uint64_t seed) {
  Selected selected = usable_features(table, rows, recipe);
  if (selected.features.empty()) {
    throw InputError(
        "{}: no column to learn from; each is constant, mostly missing, an ID, a date, free text "
        "or the answer itself (--keep uses a column all the same)",
        table.source);
  }
  if (recipe.selection == Selection::none) return selected;
  Selector selector(table, Design(table, rows, selected.features, recipe, seed), seed, selected);
  recipe.selection == Selection::shap_rounds ? selector.by_shap() : selector.by_elimination();
  return selected;
}

std::string_view describe(Selection selection) {
  constexpr std::array<std::string_view, 3> rules{
      "",
      "A forest ranks the features by mean absolute SHAP value. Those whose values span under 0.2 "
      "are dropped, least first, while the rest hold 85% of the total.",
      "A forest drops its least useful features, round by round. Cross-validation inside the "
      "training rows chooses how many stay, from 3 to 12."};
  return rules[static_cast<std::size_t>(selection)];
}

}  // namespace clotscan::risk
