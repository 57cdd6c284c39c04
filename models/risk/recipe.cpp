#include "models/risk/recipe.h"

#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>

#include "corpora/error.h"
#include "corpora/rng.h"

namespace clotscan::risk {
namespace {

// These learners' time grows with the square of their rows, or is long for each.
constexpr std::size_t most_neighbour_rows = 4000;
constexpr std::size_t most_kernel_rows = 2000;
constexpr std::size_t most_network_rows = 2000;
constexpr std::size_t most_forest_rows = 20'000;

// Two significant digits, so that the settings as shown are the settings as used.
double drawn(Rng& rng, double low, double high, bool by_ratio = false) {
  const double share = rng.uniform();
  const double value = by_ratio ? low * std::pow(high / low, share) : std::lerp(low, high, share);
  const double scale = std::pow(10, 1 - std::floor(std::log10(std::max(value, 1e-6))));
  return std::round(value * scale) / scale;
}

std::size_t drawn_whole(Rng& rng, std::size_t low, std::size_t high) {
  return low + rng.below(high - low + 1);
}

// In each grid the study's own settings come first.
Search neighbours() {
  Search search{.learner = "kNN", .most_rows = most_neighbour_rows, .key = "knn"};
  for (const std::size_t k : {7, 5, 9, 15, 31}) {
    search.trials.push_back(
        {fmt::format("{} neighbours, Manhattan", k),
         learners::LearnerOptions(learners::NeighbourOptions{k, learners::Distance::manhattan})});
  }
  return search;
}

Search logistic() {
  Search search{.learner = "Logistic regression", .key = "logistic"};
  for (const double c : {1.0, 0.1, 0.01, 0.001}) {
    search.trials.push_back(
        {fmt::format("C {}", c), learners::LearnerOptions(learners::LogisticOptions{.c = c})});
  }
  return search;
}

Search tree() {
  Search search{.learner = "Decision tree", .key = "tree"};
  for (const std::size_t depth : {5, 3, 4, 6}) {
    search.trials.push_back(
        {fmt::format("entropy, depth {}", depth),
         learners::LearnerOptions(learners::TreeOptions{learners::Criterion::entropy, depth})});
  }
  return search;
}

Search forest() {
  Search search{.learner = "Random forest", .most_rows = most_forest_rows, .key = "forest"};
  for (const std::size_t trees : {13, 100}) {
    for (const std::size_t depth : {5, 3, 7}) {
      search.trials.push_back(
          {fmt::format("{} trees, depth {}", trees, depth),
           learners::LearnerOptions(learners::ForestOptions{trees, {.max_depth = depth}})});
    }
  }
  return search;
}

Search svm() {
  Search search{.learner = "SVM", .most_rows = most_kernel_rows, .key = "svm"};
  for (const double gamma : {0.1, 0.01}) {
    for (const double c : {0.9, 0.3, 2.7}) {
      search.trials.push_back({fmt::format("RBF, C {}, gamma {}", c, gamma),
                               learners::LearnerOptions(learners::KernelSvmOptions{c, gamma})});
    }
  }
  return search;
}

Search network(Rng rng) {
  constexpr std::size_t trials = 10;
  Search search{.learner = "Neural network", .most_rows = most_network_rows, .key = "network"};
  for (learners::NetworkOptions options; search.trials.size() < trials;) {
    search.trials.push_back(
        {fmt::format("{}-{}, rate {}, L1 {}, batch {}", options.hidden[0], options.hidden[1],
                     options.learning_rate, options.l1, options.batch_rows),
         learners::LearnerOptions(options)});
    options = {.hidden = {32 * drawn_whole(rng, 1, 12), 16 * drawn_whole(rng, 1, 4)},
               .learning_rate = drawn(rng, 0.001, 0.01, true),
               .l1 = drawn(rng, 0.001, 0.02, true),
               .batch_rows = drawn_whole(rng, 64, 128)};
  }
  return search;
}

Search svr(Rng rng) {
  constexpr std::size_t trials = 12;
  Search search{.learner = "SVR", .most_rows = most_kernel_rows, .key = "svr"};
  while (search.trials.size() < trials) {
    const double c = drawn(rng, 3, 300, true);
    const double epsilon = drawn(rng, 0.5, 10, true);
    const double gamma = drawn(rng, 0.1, 3, true);
    search.trials.push_back(
        {fmt::format("RBF, C {}, epsilon {}, gamma {}", c, epsilon, gamma),
         learners::RegressorOptions(learners::KernelSvrOptions{c, epsilon, gamma})});
  }
  return search;
}

Search regression_forest(Rng rng) {
  constexpr std::size_t trials = 8;
  Search search{.learner = "Random forest", .most_rows = most_forest_rows, .key = "forest"};
  while (search.trials.size() < trials) {
    const std::size_t depth = drawn_whole(rng, 3, 12);
    const std::size_t leaf = drawn_whole(rng, 1, 15);
    search.trials.push_back({fmt::format("100 trees, depth {}, leaves of {}", depth, leaf),
                             learners::RegressorOptions(learners::ForestOptions{
                                 .tree = {.max_depth = depth, .min_leaf_rows = leaf}})});
  }
  return search;
}

Search boosting(Rng rng) {
  constexpr std::size_t trials = 20;
  Search search{.learner = "XGBoost", .key = "xgboost"};
  learners::BoostingOptions options{.rounds = 150,
                                    .max_depth = 3,
                                    .learning_rate = 0.01,
                                    .l2 = 10,
                                    .l1 = 5,
                                    .row_share = 0.8,
                                    .column_share = 0.8,
                                    .patience = 30};
  while (search.trials.size() < trials) {
    search.trials.push_back(
        {fmt::format("up to {} trees, depth {}, rate {}, rows {}, columns {}, L1 {}, L2 {}",
                     options.rounds, options.max_depth, options.learning_rate, options.row_share,
                     options.column_share, options.l1, options.l2),
         learners::RegressorOptions(options)});
    options = {.rounds = drawn_whole(rng, 50, 300),
               .max_depth = drawn_whole(rng, 3, 8),
               .learning_rate = drawn(rng, 0.01, 0.3, true),
               .l2 = drawn(rng, 1, 10),
               .l1 = drawn(rng, 0, 10),
               .row_share = drawn(rng, 0.6, 1),
               .column_share = drawn(rng, 0.6, 1),
               .patience = options.patience};
  }
  return search;
}

}  // namespace

Recipe blood_recipe(std::uint64_t seed) {
  return {.name = "blood",
          .outcome = Outcome::event,
          .most_missing = 0.8,
          .imputation = Imputation::median,
          .scaling = Scaling::z_score,
          .selection = Selection::shap_rounds,
          .smote = true,
          .searches = {logistic(), tree(), forest(), neighbours(), svm(), network(Rng(seed))}};
}

Recipe improvement_recipe(std::uint64_t seed) {
  const Search linear{
      .learner = "Linear regression",
      .trials = {{"least squares", learners::RegressorOptions(learners::LeastSquaresOptions{})}},
      .key = "linear"};
  return {.name = "improvement",
          .outcome = Outcome::amount,
          .most_missing = 0.3,
          .imputation = Imputation::neighbours,
          .scaling = Scaling::min_max,
          .selection = Selection::elimination,
          .searches = {linear, regression_forest(Rng(seed, 1)), svr(Rng(seed, 2)),
                       boosting(Rng(seed, 3))}};
}

Recipe warning_recipe(int horizon_hours) {
  const bool soon = horizon_hours > 0 && horizon_hours < 24;
  const std::size_t depth = soon ? 4 : 5;
  const double rate = soon ? 0.06 : 0.05;
  Search search{.learner = "XGBoost"};
  const auto add = [&](std::size_t trees, std::size_t max_depth, double learning_rate) {
    search.trials.push_back(
        {fmt::format("{} trees, depth {}, rate {:.2f}", trees, max_depth, learning_rate),
         learners::LearnerOptions(learners::BoostingOptions{
             .rounds = trees, .max_depth = max_depth, .learning_rate = learning_rate})});
  };
  // Cross-validation chooses where to stop. If each fit stopped by a few events of its own, the
  // final one could end far from the folds', whose calibration and threshold it is given.
  for (const std::size_t trees : {100, 50, 25}) {
    for (const std::size_t max_depth : {depth, depth - 2, depth + 1}) add(trees, max_depth, rate);
  }
  add(100, depth, 2 * rate);
  return {.name = "warning",
          .searches = {std::move(search)},
          .sensitivity = 0.8,
          .most_missing_weight = 1};
}

void keep_learners(Recipe& recipe, const std::vector<std::string>& keys) {
  std::vector<std::string_view> known;
  known.reserve(recipe.searches.size());
  for (const Search& search : recipe.searches) known.push_back(search.key);
  for (const std::string& key : keys) {
    if (std::ranges::count(known, key) > 0) continue;
    throw UsageError("--learner: {} has no {}; choose from {}", recipe.name, key,
                     fmt::join(known, ", "));
  }
  std::erase_if(recipe.searches, [&](const Search& search) {
    return !keys.empty() && std::ranges::count(keys, search.key) == 0;
  });
}

}  // namespace clotscan::risk
