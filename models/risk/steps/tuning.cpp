#include "models/risk/steps/tuning.h"

#include <algorithm>
#include <numeric>
#include <optional>
#include <utility>

#include "corpora/error.h"
#include "corpora/parallel.h"
#include "models/metrics/ranking.h"
#include "models/metrics/regression.h"

namespace clotscan::risk {
namespace {

std::optional<double> score(const metrics::Predictions& predictions, Outcome outcome) {
  return outcome == Outcome::event ? metrics::auc(predictions) : metrics::r_squared(predictions);
}

// The last one learns from all of the rows, and holds none out.
struct Fold {
  Selected selected;
  Design design;
  Matrix held;
  metrics::Predictions truth;
};

struct TrialResult {
  const Search* search;
  const Trial* trial;
  std::vector<double> scores;                // For each fold.
  std::vector<std::vector<double>> outputs;  // Likewise.
};

Link amount_link(const FeatureTable& table, const Design& design) {
  const auto target = [&](std::size_t row) { return table.targets[row]; };
  const auto [lowest, highest] = std::ranges::minmax(design.sources, {}, target);
  return {.outcome = Outcome::amount,
          .line = design.to_target,
          .lowest = target(lowest),
          .highest = target(highest)};
}

// The first of the best, judged without one fold.
const TrialResult& best_of(std::span<const TrialResult> results,
                           std::optional<std::size_t> without) {
  return *std::ranges::max_element(results, {}, [&](const TrialResult& result) {
    double sum = 0;
    for (std::size_t fold = 0; fold < result.scores.size(); ++fold) {
      if (fold != without) sum += result.scores[fold];
    }
    return sum;
  });
}

class Tuner {
 public:
  Tuner(const FeatureTable& table, const Recipe& recipe, learners::Run run,
        const std::function<void()>& on_step)
      : table_(table), recipe_(recipe), run_(run), on_step_(on_step) {}

  Tuned tune(std::span<const std::size_t> rows, std::size_t fold_count) {
    prepare_folds(rows, fold_count);
    try_all();
    std::vector<TunedLearner> learners = in_parallel(
        recipe_.searches.size(), [&](std::size_t i) { return finish(recipe_.searches[i]); });
    const auto chosen =
        std::ranges::max_element(learners, {}, &TunedLearner::mean_score) - learners.begin();
    return {std::move(folds_.back().selected), std::move(folds_.back().design), std::move(learners),
            static_cast<std::size_t>(chosen)};
  }

 private:
  template <typename Make, typename Made = std::invoke_result_t<Make, std::size_t>>
  std::vector<Made> in_parallel(std::size_t count, Make make) const {
    std::vector<std::optional<Made>> slots(count);
    parallel_for(count, run_.threads, [&](std::size_t i, std::size_t /*worker*/) {
      slots[i].emplace(make(i));
      on_step_();
    });
    std::vector<Made> made;
    for (std::optional<Made>& slot : slots) {
      if (slot) made.push_back(std::move(*slot));
    }
    return made;
  }

  [[nodiscard]] std::size_t held_folds() const { return folds_.size() - 1; }

  void prepare_folds(std::span<const std::size_t> rows, std::size_t count) {
    std::vector<Split> splits = folds_of(table_, rows, count, Rng(run_.seed, 2));
    const auto can_score = [&](const Split& split) {
      metrics::Predictions perfect = truth_of(table_, at_places(rows, split.test));
      perfect.predicted = perfect.truth;
      return score(perfect, recipe_.outcome).has_value();
    };
    if (splits.size() < count || !std::ranges::all_of(splits, can_score)) {
      throw InputError("{}: too few patients differ in {} for {} folds; use fewer --folds",
                       table_.source, table_.target, count);
    }
    Split& whole = splits.emplace_back(std::vector<std::size_t>(rows.size()));
    std::iota(whole.train.begin(), whole.train.end(), 0);
    folds_ = in_parallel(splits.size(), [&](std::size_t i) {
      const std::vector<std::size_t> training = at_places(rows, splits[i].train);
      const std::vector<std::size_t> held = at_places(rows, splits[i].test);
      const std::uint64_t seed = Rng(run_.seed, 3 + i)();
      Selected selected = select_features(table_, training, recipe_, seed);
      Design design(table_, training, selected.features, recipe_, seed);
      Matrix prepared = design.prepare(table_, held);
      return Fold{std::move(selected), std::move(design), std::move(prepared),
                  truth_of(table_, held)};
    });
  }

  void try_all() {
    for (const Search& search : recipe_.searches) {
      for (const Trial& trial : search.trials) {
        results_.emplace_back(&search, &trial, std::vector<double>(held_folds()),
                              std::vector<std::vector<double>>(held_folds()));
      }
    }
    parallel_for(results_.size() * held_folds(), run_.threads,
                 [&](std::size_t job, std::size_t /*worker*/) {
                   TrialResult& result = results_[job / held_folds()];
                   const std::size_t number = job % held_folds();
                   const Fold& fold = folds_[number];
                   const Estimator estimator(fold.design, *result.trial, result.search->most_rows,
                                             run_.seed);
                   metrics::Predictions made{.predicted = estimator.outputs(fold.held, 1),
                                             .truth = fold.truth.truth};
                   if (recipe_.outcome == Outcome::amount) {
                     std::ranges::transform(made.predicted, made.predicted.begin(),
                                            amount_link(table_, fold.design));
                   }
                   result.scores[number] = score(made, recipe_.outcome).value_or(0);
                   result.outputs[number] = std::move(made.predicted);
                   on_step_();
                 });
  }

  [[nodiscard]] TunedLearner finish(const Search& search) const {
    const std::span<const TrialResult> own(
        std::ranges::find(results_, &search, &TrialResult::search), search.trials.size());
    const TrialResult& best = best_of(own, std::nullopt);
    const Design& design = folds_.back().design;
    TunedLearner tuned{.search = &search,
                       .trial = best.trial,
                       .estimator = Estimator(design, *best.trial, search.most_rows, run_.seed)};
    metrics::Predictions held;
    for (std::size_t fold = 0; fold < held_folds(); ++fold) {
      tuned.folds.push_back(best_of(own, fold).scores[fold]);
      std::ranges::copy(best.outputs[fold], std::back_inserter(held.predicted));
      std::ranges::copy(folds_[fold].truth.truth, std::back_inserter(held.truth));
    }
    if (recipe_.outcome == Outcome::amount) {
      tuned.link = amount_link(table_, design);
      return tuned;
    }
    tuned.link = Link::calibrate(held, recipe_.smote);
    std::ranges::transform(held.predicted, held.predicted.begin(), tuned.link);
    tuned.threshold = choose_threshold(held, recipe_);
    return tuned;
  }

  const FeatureTable& table_;
  const Recipe& recipe_;
  learners::Run run_;
  const std::function<void()>& on_step_;
  std::vector<Fold> folds_;
  std::vector<TrialResult> results_;
};

}  // namespace

double TunedLearner::mean_score() const {
  return std::reduce(folds.begin(), folds.end()) / static_cast<double>(folds.size());
}

metrics::Predictions Tuned::predict(std::size_t learner, const FeatureTable& table,
                                    std::span<const std::size_t> rows, std::size_t threads) const {
  metrics::Predictions made = truth_of(table, rows);
  made.predicted = learners[learner].estimator.outputs(design.prepare(table, rows), threads);
  std::ranges::transform(made.predicted, made.predicted.begin(), learners[learner].link);
  return made;
}

metrics::Predictions truth_of(const FeatureTable& table, std::span<const std::size_t> rows) {
  metrics::Predictions truth;
  for (const std::size_t row : rows) {
    truth.truth.push_back(table.targets[row]);
    if (!table.patients.empty()) truth.patients.push_back(table.patients[row]);
  }
  return truth;
}

double choose_threshold(const metrics::Predictions& predictions, const Recipe& recipe) {
  const double threshold = recipe.sensitivity
                               ? metrics::threshold_at_sensitivity(predictions, *recipe.sensitivity)
                               : metrics::youden_threshold(predictions);
  if (!recipe.least_specificity) return threshold;
  return std::max(threshold,
                  metrics::threshold_at_specificity(predictions, *recipe.least_specificity));
}

std::size_t tuning_steps(const Recipe& recipe, std::size_t folds) {
  std::size_t steps = folds + 1;
  for (const Search& search : recipe.searches) steps += (search.trials.size() * folds) + 1;
  return steps;
}

Tuned tune(const FeatureTable& table, std::span<const std::size_t> rows, const Recipe& recipe,
           std::size_t folds, learners::Run run, const std::function<void()>& on_step) {
  return Tuner(table, recipe, run, on_step).tune(rows, folds);
}

}  // namespace clotscan::risk
