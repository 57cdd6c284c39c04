#include "tools/cli/simulate_settings.h"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "corpora/error.h"
#include "tools/cli/options.h"

namespace clotscan::cli {
namespace {

constexpr std::uint64_t most_labels = 10'000'000;
constexpr std::uint64_t most_repeats = 1000;

// Without repeats. With no names, the first of the known ones.
std::vector<std::string> choose(const std::vector<std::string>& given,
                                std::span<const std::string_view> known) {
  std::vector<std::string> names;
  const auto add = [&](std::string_view name) {
    if (std::ranges::find(names, name) == names.end()) names.emplace_back(name);
  };
  for (const std::string& name : given) {
    if (name == "all") {
      std::ranges::for_each(known, add);
    } else {
      add(name);
    }
  }
  if (names.empty()) add(known.front());
  return names;
}

}  // namespace

std::vector<Option> SimulateSettings::options() {
  std::vector<Option> all{
      {"--strategy", "NAME,...",
       "auto (default), random, least-confidence, margin, entropy, length-words, word-similarity, "
       "tfidf-similarity, similarity-least-confidence, similarity-margin, similarity-entropy, or "
       "all",
       List{&strategies_, ','}},
      {"--protocol", "NAME", "study: one split, labels up to half the pool, and 50 repeats",
       Text{&protocol_, {"default", "study"}}},
      {"--budget", "N", "Stop at this many labels (default: 300)",
       Number{&budget_, 1, most_labels}},
      {"--budget-share", "X", "Stop at this share of the pool instead",
       Decimal{&budget_share_, 0.001, 1}},
      {"--repeats", "N", "Runs to average (default: 5)", Number{&repeats_, 1, most_repeats}},
      {"--initial", "N", "Random labels to start from (default: 8)",
       Number{&initial_, 0, most_labels}},
      {"--batch", "N", "Labels between trainings (default: 1)", Number{&batch_, 1, most_labels}},
      {"--test-share", "X", "Share of the reports to score on (default: 0.2)",
       Decimal{&test_share_, 0.01, 0.99}},
      {"--split", "KIND", "new (default) for each repeat, or the same for all",
       Text{&split_, {"new", "same"}}},
      seed_option(seed_)};
  for (Option& option : all) option.group = "Experiment";
  all = learner_.options_after(std::move(all));
  *std::ranges::find(all, "--learner", &Option::names) = {
      "--learner", "NAME,...",
      "hybrid (default), rf, svm, sgd, gbm, or all for these five; also tree, logistic, rbf-svm",
      List{&learners_, ','}, "Learner"};
  return all;
}

active::Experiment SimulateSettings::experiment() const {
  active::Experiment experiment{.learners = learners(), .protocol = protocol()};
  for (const std::string& name : choose(strategies_, active::strategy_names)) {
    experiment.strategies.push_back(active::parse_strategy(name));
  }
  return experiment;
}

active::Protocol SimulateSettings::protocol() const {
  if (budget_ != unset && budget_share_ > 0) {
    throw UsageError("give --budget or --budget-share, not both");
  }
  active::Protocol protocol = protocol_ == "study" ? active::study_protocol : active::Protocol();
  protocol.test_share = test_share_;
  protocol.seed = seed_;
  if (!split_.empty()) protocol.same_split = split_ == "same";
  if (initial_ != unset) protocol.initial = initial_;
  if (batch_ != unset) protocol.batch = batch_;
  if (repeats_ != unset) protocol.repeats = repeats_;
  if (budget_ != unset) protocol.budget = budget_;
  if (budget_share_ > 0) {
    protocol.budget.reset();
    protocol.budget_share = budget_share_;
  }
  if (protocol.budget && *protocol.budget < protocol.initial) {
    throw UsageError(
        "a budget of {} is below the {} labels to start from; raise --budget, or "
        "lower --initial",
        *protocol.budget, protocol.initial);
  }
  return protocol;
}

// An option is for those of the learners that take it, and is refused only if none does.
std::vector<models::TrainingOptions> SimulateSettings::learners() const {
  const std::vector<std::string> names = choose(learners_, active::learner_names);
  std::vector<models::TrainingOptions> all;
  for (const std::string& name : names) {
    const auto is_for_others = [&](auto takes) {
      return !takes(name) && std::ranges::any_of(names, takes);
    };
    if (initial_ == 0 && takes_vectors(name)) {
      throw UsageError("only hybrid can start from no labels; raise --initial");
    }
    LearnerSettings settings = learner_;
    settings.learner = name;
    if (is_for_others(takes_vectors)) settings.vectors = {};
    if (is_for_others(takes_trees)) settings.trees = 0;
    if (is_for_others(takes_depth)) settings.max_depth = 0;
    all.push_back(settings.training({}));
  }
  return all;
}

std::string SimulateSettings::spell_out() const {
  SimulateSettings copy = *this;
  ArchiveWriter out;
  out.number<std::uint64_t>(seed_);  // Listing the options resets it in the copy.
  const auto write = [&](const auto& target) {
    if constexpr (requires { target.values; }) {
      out.strings(*target.values);
    } else {
      out.string(fmt::to_string(*target.value));
    }
  };
  for (const Option& option : copy.options()) std::visit(write, option.target);
  for (const models::TrainingOptions& learner : learners()) {
    if (learner.vectors && learner.vectors->fitted_vectors)
      learner.vectors->fitted_vectors->save(out);
  }
  return out.bytes();
}

}  // namespace clotscan::cli
