#include "models/risk/training.h"

#include <algorithm>
#include <array>
#include <filesystem>
#include <functional>
#include <memory>
#include <mutex>
#include <set>
#include <utility>

#include "corpora/error.h"
#include "models/risk/findings.h"

namespace clotscan::risk {
namespace {

void check_size(const FeatureTable& table, Outcome outcome) {
  const std::vector<std::size_t> rows = learners::all_rows(table.values);
  if (outcome == Outcome::amount) {
    if (const std::size_t patients = cohort_of(table, rows, outcome).patients;
        patients < fewest_patients) {
      throw InputError("{}: {} patients have a target, and training needs {}; add more",
                       table.source, patients, fewest_patients);
    }
    if (std::ranges::min(table.targets) == std::ranges::max(table.targets)) {
      throw InputError("{}: {} is the same in every row; check the target", table.source,
                       table.target);
    }
    return;
  }
  std::array<std::vector<std::size_t>, 2> by_class;
  for (const std::size_t row : rows) by_class[table.targets[row] > 0 ? 1 : 0].push_back(row);
  const std::size_t without = cohort_of(table, by_class[0], outcome).patients;
  const std::size_t with = cohort_of(table, by_class[1], outcome).patients;
  if (std::min(with, without) < fewest_of_a_class) {
    throw InputError(
        "{}: too few to learn from: {} patients with the event ({}) and {} without; training needs "
        "{} of each, and a useful model a hundred or more",
        table.source, with, table.target, without, fewest_of_a_class);
  }
}

Split hold_out(const FeatureTable& table, const TrainingOptions& options) {
  Split split = split_of(table, learners::all_rows(table.values), options.test_share,
                         Rng(options.run.seed, 1));
  for (const auto* side : {&split.train, &split.test}) {
    const auto differs = [&](std::size_t row) {
      return table.targets[row] != table.targets[side->front()];
    };
    if (std::ranges::none_of(*side, differs)) {
      throw InputError(
          "{}: too few patients differ in {} to both train and test; change --test-share",
          table.source, table.target);
    }
  }
  return split;
}

// The year from which the last third of the rows come, or the second year if that is later.
int first_later_year(std::vector<int> years) {
  std::erase(years, 0);
  std::ranges::sort(years);
  if (years.empty()) return 0;
  return std::max(years[2 * years.size() / 3], years.front() + 1);
}

// Unset if a side would be too small. A patient with a later row has no earlier one.
std::optional<Split> split_by_year(const FeatureTable& table, std::optional<int> later_from) {
  constexpr std::size_t fewest_tested = 10;
  const int from = later_from.value_or(first_later_year(table.years));
  const auto patient = [&](std::size_t row) {
    return table.patients.empty() ? row : table.patients[row];
  };
  Split split;
  std::set<std::size_t> later;
  for (std::size_t row = 0; row < table.years.size(); ++row) {
    if (table.years[row] == 0) continue;
    (table.years[row] >= from ? split.test : split.train).push_back(row);
    if (table.years[row] >= from) later.insert(patient(row));
  }
  std::erase_if(split.train, [&](std::size_t row) { return later.contains(patient(row)); });
  if (cohort_of(table, split.train, Outcome::amount).patients >= fewest_patients &&
      split.test.size() >= fewest_tested) {
    return split;
  }
  if (!later_from) return std::nullopt;
  throw InputError(
      "{}: {} rows are from before {} and {} from then on, and validation needs {} and {}; check "
      "--date and --later-from",
      table.source, split.train.size(), from, split.test.size(), fewest_patients, fewest_tested);
}

std::string years_of(const FeatureTable& table, std::span<const std::size_t> rows) {
  const auto [first, last] =
      std::ranges::minmax(rows, {}, [&](std::size_t row) { return table.years[row]; });
  if (table.years[first] == table.years[last]) return fmt::to_string(table.years[first]);
  return fmt::format("{} to {}", table.years[first], table.years[last]);
}

// Moves every risk, and the threshold with them, by the change in the log-odds of an event.
std::string set_prevalence(Fitted& fitted, const Cohort& training, double prevalence) {
  const double own =
      static_cast<double>(training.events.value_or(0)) / static_cast<double>(training.rows);
  const double shift = metrics::log_odds(prevalence) - metrics::log_odds(own);
  fitted.link.line.intercept += shift;
  // Rounding must not lift the threshold above the very risk that it was taken from.
  fitted.threshold = metrics::logistic(metrics::log_odds(fitted.threshold) + shift - 1e-9);
  return fmt::format(
      "The model's risks are set to a prevalence of {:.3g}%, where its threshold is {:.3g}. The "
      "scores here are at the table's own, {:.3g}%.",
      100 * prevalence, fitted.threshold, 100 * own);
}

Assessment begin_assessment(const FeatureTable& table, const Recipe& recipe, const Tuned& tuned) {
  Assessment assessment{.recipe = recipe.name,
                        .table = std::filesystem::path(table.source).filename(),
                        .target = table.target,
                        .rows_read = table.values.rows(),
                        .exclusions = table.excluded,
                        .left_out = table.left_out,
                        .definitions = table.definitions,
                        .notes = table.notes};
  for (const Exclusion& exclusion : table.excluded) assessment.rows_read += exclusion.rows;
  std::ranges::copy(tuned.selected.left_out, std::back_inserter(assessment.left_out));
  return assessment;
}

Assessment joined(std::vector<Assessment> runs) {
  if (runs.size() == 1) return std::move(runs.front());
  const auto all_have = [&](auto list, const auto& value, auto projection) {
    return std::ranges::all_of(runs, [&](const Assessment& run) {
      return std::ranges::count(run.*list, value, projection) > 0;
    });
  };
  const Assessment& first = runs.front();
  Assessment all{.recipe = first.recipe,
                 .table = first.table,
                 .target = first.target,
                 .rows_read = first.rows_read,
                 .definitions = first.definitions};
  for (Assessment& run : runs) {
    Analysis& analysis = all.analyses.emplace_back(std::move(run.analyses.front()));
    analysis.exclusions = run.exclusions;
    for (const LeftOutColumn& column : run.left_out) {
      if (!all_have(&Assessment::left_out, column.name, &LeftOutColumn::name)) {
        all.left_out.push_back({column.name, fmt::format("{} ({})", column.reason, analysis.name)});
      } else if (&run == &first) {
        all.left_out.push_back(column);
      }
    }
    for (const std::string& note : run.notes) {
      if (!all_have(&Assessment::notes, note, std::identity())) {
        all.notes.push_back(fmt::format("{}: {}", analysis.name, note));
      } else if (&run == &first) {
        all.notes.push_back(note);
      }
    }
  }
  return all;
}

}  // namespace

ModelPart Trained::part(std::string name) const {
  return {std::move(name), predictor, to_json(assessment)};
}

Trained train(const FeatureTable& table, const Recipe& recipe, const TrainingOptions& options) {
  check_size(table, recipe.outcome);
  const Split split = hold_out(table, options);
  const std::optional<Split> by_year = split_by_year(table, options.later_from);

  std::mutex mutex;
  std::size_t done = 0;
  const std::size_t total = tuning_steps(recipe, options.folds) * (by_year ? 2 : 1);
  const auto tune_on = [&](std::span<const std::size_t> rows) {
    return tune(table, rows, recipe, options.folds, options.run, [&] {
      const std::scoped_lock lock(mutex);
      if (options.on_progress) options.on_progress(++done, total);
    });
  };

  const Tuned tuned = tune_on(split.train);
  const TunedLearner& chosen = tuned.learners[tuned.chosen];
  auto fitted = std::make_shared<Fitted>(table.target, chosen.search->learner,
                                         tuned.design.preparation, chosen.estimator, chosen.link,
                                         chosen.threshold, recipe.most_missing_weight);
  Assessment assessment = begin_assessment(table, recipe, tuned);
  Analysis& analysis =
      assessment.analyses.emplace_back(analyse(table, split, recipe, tuned, *fitted, options.run));
  fitted->preparation.set_weights(analysis.effects.shap.importances());
  std::vector<std::string>& notes = assessment.notes;
  std::ranges::copy(cautions(analysis, tuned), std::back_inserter(notes));
  if (options.prevalence && recipe.outcome == Outcome::event) {
    notes.push_back(set_prevalence(*fitted, analysis.training, *options.prevalence));
  }

  if (by_year) {
    const Tuned earlier = tune_on(by_year->train);
    analysis.temporal = {years_of(table, by_year->train), years_of(table, by_year->test),
                         by_year->train.size(),
                         test_learner(earlier, earlier.chosen, table, by_year->test, options.run)};
    notes.push_back(fmt::format(
        "For the later years the whole recipe ran again on the earlier ones, and chose: {}.",
        earlier.learners[earlier.chosen].search->learner));
  } else if (!table.years.empty()) {
    notes.emplace_back("Too few rows have earlier and later years to validate on the later ones.");
  }

  const Predictor predictor(std::move(fitted));
  if (predictor.stores_training_rows()) {
    notes.emplace_back(
        "The model file holds training rows' values, without IDs: guard it as patient data.");
  }
  return {predictor, std::move(assessment)};
}

TrainedModel train(const Plan& plan, const TrainingOptions& options) {
  RiskModel model{.recipe = plan.jobs.front().recipe.name, .settings = plan.settings};
  std::vector<Assessment> runs;
  TrainingOptions each = options;
  each.on_progress = [&](std::size_t done, std::size_t total) {
    if (!options.on_progress) return;
    options.on_progress((runs.size() * total) + done, plan.jobs.size() * total);
  };
  for (const Job& job : plan.jobs) {
    Trained trained = train(job.table, job.recipe, each);
    trained.assessment.analyses.front().name = job.name;
    model.parts.push_back(trained.part(job.name));
    model.demo_only |= job.table.invented;
    runs.push_back(std::move(trained.assessment));
  }
  return {std::move(model), joined(std::move(runs))};
}

}  // namespace clotscan::risk
