#include "models/risk/warning/training_set.h"

#include <algorithm>
#include <utility>

#include "corpora/error.h"
#include "models/risk/recipe.h"
#include "models/risk/warning/warning_model.h"

namespace clotscan::risk::warning {
namespace {

std::string summary(const TrainingTable& training) {
  return fmt::format("{}: {} stay(s), {} with the event, and {} features{}", training.samples.name,
                     training.table.values.rows(), training.events(),
                     training.table.features.size(), exclusion_lines(training.table.excluded));
}

bool has_enough(const TrainingTable& training) {
  const std::size_t events = training.events();
  return std::min(events, training.table.targets.size() - events) >= fewest_of_a_class;
}

}  // namespace

std::vector<Samples> before_onsets(std::span<const Stay> stays, std::optional<int> only,
                                   std::uint64_t seed) {
  std::vector<Samples> all;
  for (const int hours : {12, 24}) {
    if (only.value_or(hours) == hours) all.push_back(before_onset(stays, hours, Rng(seed, hours)));
  }
  return all;
}

std::string exclusion_lines(std::span<const Exclusion> excluded) {
  std::string text;
  for (const auto& [reason, rows] : excluded) {
    text += fmt::format("\n  {:>8} excluded: {}", rows, reason);
  }
  return text;
}

void TrainingSet::make_tables(std::vector<Samples> all, const TableSettings& settings,
                              const std::function<void()>& add_measurements) {
  keep_for(all, Layout{.carry_hours = settings.carry_hours}.reach(), *charts);
  add_measurements();
  for (Samples& samples : all) {
    tables.push_back(training_table(*charts, std::move(samples), settings));
  }
}

std::string TrainingSet::account() const {
  std::string text;
  for (const TrainingTable& training : tables) {
    text.append(text.empty() ? "" : "\n") += summary(training);
  }
  return text;
}

bool TrainingSet::can_train() const { return std::ranges::any_of(tables, has_enough); }

Plan plan_of(TrainingSet set) {
  if (!set.can_train()) {
    throw InputError(
        "training needs {} stays with the event and as many without it; add stays, or write the "
        "features alone with --features\n{}",
        fewest_of_a_class, set.account());
  }
  Plan plan;
  ModelSettings settings{.drug_rules = std::move(set.drug_rules)};
  for (TrainingTable& training : set.tables) {
    if (!has_enough(training)) {
      set.notes.push_back("Too few stays to train for " + summary(training));
      continue;
    }
    settings.layouts.push_back(std::move(training.layout));
    plan.jobs.push_back({training.samples.name, std::move(training.table),
                         warning_recipe(training.samples.horizon_hours)});
  }
  std::vector<std::string>& notes = plan.jobs.front().table.notes;
  notes.insert(notes.begin(), set.notes.begin(), set.notes.end());
  plan.settings = settings.save();
  return plan;
}

}  // namespace clotscan::risk::warning
