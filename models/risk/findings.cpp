#include "models/risk/findings.h"

#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <set>

#include "models/risk/steps/correlation.h"

namespace clotscan::risk {
namespace {

constexpr std::size_t most_described_rows = 5000;
constexpr std::size_t most_explained_rows = 400;

metrics::Resampling resampling_of(learners::Run run) {
  return {.resamples = 1000, .seed = run.seed, .threads = run.threads};
}

// The first rows of a design are real, and in random order.
std::vector<std::size_t> sample_of(const Design& design, std::size_t most) {
  std::vector<std::size_t> rows = learners::all_rows(design.matrix);
  rows.resize(std::min(design.sources.size(), most));
  return rows;
}

// 1 / (1 - R²) of an input's regression on the others. Unset for one of several columns.
std::optional<double> variance_inflation(const Design& design, std::size_t input) {
  const std::vector<std::size_t> own = design.preparation.columns_of(std::array{input});
  if (own.size() != 1) return std::nullopt;
  std::vector<std::size_t> others;
  for (std::size_t column = 0; column < design.matrix.columns(); ++column) {
    if (column != own.front()) others.push_back(column);
  }
  if (others.empty()) return 1;
  const std::vector<std::size_t> rows = sample_of(design, most_described_rows);
  const Matrix matrix = pick(design.matrix, rows, others);
  metrics::Predictions made{.truth = column_of(design.matrix, rows, own.front())};
  made.predicted =
      learners::fit_regressor({matrix, rows, made.truth}, learners::LeastSquaresOptions{})
          ->predict(matrix, rows, 1);
  return 1 / std::max(1 - metrics::r_squared(made).value_or(0), 0.0);
}

std::vector<double> correlations(const FeatureTable& table, const Design& design) {
  const std::vector<std::size_t> rows =
      at_places(design.sources, sample_of(design, most_described_rows));
  std::vector<std::vector<double>> columns;
  for (const std::size_t feature : design.features) {
    // The levels of a category have no order.
    const bool is_ordered = table.features[feature].levels.size() <= 2;
    columns.push_back(is_ordered ? column_of(table.values, rows, feature)
                                 : std::vector<double>(rows.size(), NAN));
  }
  const std::size_t count = columns.size();
  std::vector<double> all(count * count);
  for (std::size_t a = 0; a < count; ++a) {
    for (std::size_t b = 0; b <= a; ++b) {
      all[(a * count) + b] = all[(b * count) + a] = correlation(columns[a], columns[b]);
    }
  }
  return all;
}

// Of training rows, so that the weights which the model takes from them owe nothing to the test.
Effects effects_of(const FeatureTable& table, const Design& design, const Fitted& fitted,
                   std::size_t threads) {
  const std::vector<std::size_t> rows =
      at_places(design.sources, sample_of(design, most_explained_rows));
  const Matrix raw = pick(table.values, rows, design.features);
  return {fitted.explain(fitted.preparation.apply(raw), threads),
          {raw.values().begin(), raw.values().end()}};
}

Baseline test_baseline(const ScorePoints& score, const FeatureTable& table, const Split& split,
                       const Recipe& recipe, const Tuned& tuned, learners::Run run) {
  const auto known_among = [&](std::vector<std::size_t> rows) {
    std::erase_if(rows, [&](std::size_t row) { return std::isnan(score.points[row]); });
    return rows;
  };
  const auto points_of = [&](std::span<const std::size_t> rows) {
    metrics::Predictions points = truth_of(table, rows);
    for (const std::size_t row : rows) points.predicted.push_back(score.points[row]);
    return points;
  };
  const std::vector<std::size_t> tested = known_among(split.test);
  const metrics::Predictions training = points_of(known_among(split.train));
  const metrics::Predictions test = points_of(tested);
  Baseline baseline{.name = score.name, .note = score.note};
  if (!metrics::auc(training) || !metrics::auc(test)) return baseline;
  baseline.test = assess_points(test, choose_threshold(training, recipe), resampling_of(run));
  if (tested.size() < split.test.size()) {
    const metrics::Predictions risks = tuned.predict(tuned.chosen, table, tested, run.threads);
    baseline.model_auc = metrics::score_ranking(risks, resampling_of(run)).auc;
  }
  return baseline;
}

bool could_be_chance(const Performance& test) {
  if (const auto* risks = std::get_if<RiskPerformance>(&test)) {
    return !risks->ranking.auc || risks->ranking.auc->low <= 0.5;
  }
  const metrics::Score& r2 = std::get<NumberPerformance>(test).scores.r2;
  return !r2 || r2->low <= 0;
}

}  // namespace

Cohort cohort_of(const FeatureTable& table, std::span<const std::size_t> rows, Outcome outcome) {
  std::set<std::size_t> patients;
  std::size_t events = 0;
  for (const std::size_t row : rows) {
    patients.insert(table.patients.empty() ? row : table.patients[row]);
    events += table.targets[row] > 0 ? 1 : 0;
  }
  return {rows.size(), patients.size(),
          outcome == Outcome::event ? std::optional(events) : std::nullopt};
}

Performance test_learner(const Tuned& tuned, std::size_t learner, const FeatureTable& table,
                         std::span<const std::size_t> rows, learners::Run run) {
  const metrics::Predictions made = tuned.predict(learner, table, rows, run.threads);
  if (tuned.learners[learner].link.outcome == Outcome::amount) {
    return assess_numbers(made, resampling_of(run));
  }
  return assess_risks(made, tuned.learners[learner].threshold, resampling_of(run));
}

Analysis analyse(const FeatureTable& table, const Split& split, const Recipe& recipe,
                 const Tuned& tuned, const Fitted& fitted, learners::Run run) {
  Analysis analysis{.training = cohort_of(table, split.train, recipe.outcome),
                    .test = cohort_of(table, split.test, recipe.outcome),
                    .selection_rule = std::string(describe(recipe.selection)),
                    .selection = tuned.selected.rounds,
                    .correlations = correlations(table, tuned.design),
                    .chosen = tuned.chosen,
                    .effects = effects_of(table, tuned.design, fitted, run.threads)};
  for (std::size_t i = 0; const Input& input : fitted.preparation.inputs()) {
    analysis.features.push_back({input.feature.name, input.feature.unit});
    if (recipe.selection == Selection::elimination) {
      analysis.features.back().vif = variance_inflation(tuned.design, i++);
    }
  }
  for (std::size_t i = 0; const TunedLearner& learner : tuned.learners) {
    analysis.candidates.push_back({learner.search->learner, learner.trial->settings, learner.folds,
                                   test_learner(tuned, i++, table, split.test, run)});
  }
  if (recipe.outcome == Outcome::amount) return analysis;
  analysis.threshold_rule = recipe.sensitivity
                                ? fmt::format("sensitivity {:.2f}", *recipe.sensitivity)
                                : "Youden's index";
  if (recipe.least_specificity) {
    analysis.threshold_rule +=
        fmt::format(", raised if need be to specificity {:.2f}", *recipe.least_specificity);
  }
  for (const ScorePoints& score : table.baselines) {
    analysis.baselines.push_back(test_baseline(score, table, split, recipe, tuned, run));
  }
  return analysis;
}

std::vector<std::string> cautions(const Analysis& analysis, const Tuned& tuned) {
  constexpr std::size_t events_per_feature = 10;
  constexpr double most_inflation = 5;
  std::vector<std::string> notes;
  if (could_be_chance(analysis.candidates[analysis.chosen].test)) {
    notes.emplace_back(
        "On the test rows, the model cannot be told from chance. Do not rely on it.");
  }
  if (const auto events = analysis.training.events) {
    const std::size_t rarer = std::min(*events, analysis.training.rows - *events);
    if (rarer < events_per_feature * analysis.features.size()) {
      notes.push_back(fmt::format(
          "Training had {} rows of the rarer outcome for {} features, under the usual {} for each; "
          "another sample may choose other features.",
          rarer, analysis.features.size(), events_per_feature));
    }
  }
  std::vector<std::string_view> overlapping;
  for (const Feature& feature : analysis.features) {
    if (feature.vif > most_inflation) overlapping.push_back(feature.name);
  }
  if (!overlapping.empty()) {
    notes.push_back(fmt::format("The VIF is over {} for {}, so the credit among them is uncertain.",
                                most_inflation, fmt::join(overlapping, ", ")));
  }
  std::vector<std::string> sampled;
  for (const TunedLearner& learner : tuned.learners) {
    const std::optional<std::size_t> most = learner.search->most_rows;
    if (most && *most < tuned.design.examples.size()) {
      sampled.push_back(fmt::format("{} ({})", learner.search->learner, *most));
    }
  }
  if (!sampled.empty()) {
    notes.push_back(
        fmt::format("These learnt from a sample of the rows: {}.", fmt::join(sampled, ", ")));
  }
  return notes;
}

}  // namespace clotscan::risk
