// clotscan risk train blood|improvement: a risk model from a site's own table.
#include <algorithm>
#include <utility>

#include "corpora/error.h"
#include "models/risk/reading/training_table.h"
#include "tools/cli/risk_run.h"
#include "tools/cli/risk_table.h"
#include "tools/workspace/risk_training.h"

namespace clotscan::cli {
namespace {

// It runs only if none of the commands in it is named.
class CommandGroup final : public Command {
 public:
  CommandGroup(Usage usage, std::string_view remedy) : usage_(std::move(usage)), remedy_(remedy) {}

  Usage usage() override { return usage_; }
  void run() override { throw UsageError("{}; see --help", remedy_); }

 private:
  Usage usage_;
  std::string_view remedy_;
};

class TrainFromTable : public Command {
 public:
  void run() override {
    risk::Recipe recipe = make_recipe_(training_.run().seed);
    risk::keep_learners(recipe, learners_);
    workspace::Workspace* site = training_.open_if_workspace(path_);
    risk::FeatureTable table = site != nullptr ? read_workspace(*site) : read_table(recipe.outcome);
    risk::Plan plan;
    plan.jobs.push_back({.table = std::move(table), .recipe = std::move(recipe)});
    training_.train(std::move(plan),
                    later_from_ > 0 ? std::optional(static_cast<int>(later_from_)) : std::nullopt);
  }

 protected:
  virtual risk::FeatureTable read_workspace(workspace::Workspace& site) = 0;

  explicit TrainFromTable(risk::Recipe (*make_recipe)(std::uint64_t)) : make_recipe_(make_recipe) {}

  std::vector<Option> options_around(std::vector<Option> own, std::string_view table_help,
                                     std::string_view learners_help) {
    own.insert(own.begin(), {"TABLE", "", table_help, Text{&path_}});
    own.insert(
        own.end(),
        {{"--id", "COLUMN", "The patient's ID, so that none is both learnt from and tested on",
          Text{&columns_.patient}},
         {"--drop", "COLUMN,...", "Leave these columns out", List{&columns_.dropped, ','}},
         {"--keep", "COLUMN,...", "Offer these as features, though they look like IDs or answers",
          List{&columns_.kept, ','}},
         {"--category", "COLUMN,...", "These hold codes, and not quantities",
          List{&columns_.categories, ','}},
         {"--learner", "NAME,...", learners_help, List{&learners_, ','}}});
    options_ = training_.options_after(std::move(own), make_recipe_(0).outcome);
    input_.add_options(options_);
    return options_;
  }

  std::vector<Option> options_;
  risk::ColumnChoices columns_;
  std::uint64_t later_from_ = 0;
  std::string path_;
  RiskTraining training_;

 private:
  risk::FeatureTable read_table(risk::Outcome outcome) {
    if (outcome == risk::Outcome::event && columns_.target.empty()) {
      throw UsageError("name the column to predict with --target");
    }
    training_.check_call({&path_, 1});
    return risk::make_training_table(
        risk::read_text_table(path_, with_sought_names(input_.reading, columns_),
                              input_.decimal_mark()),
        outcome, columns_);
  }

  risk::Recipe (*make_recipe_)(std::uint64_t seed);
  std::vector<std::string> learners_;
  RiskTableSettings input_;
};

class TrainBlood final : public TrainFromTable {
 public:
  TrainBlood() : TrainFromTable(risk::blood_recipe) {}

  Usage usage() override {
    return {.name = "risk train blood",
            .summary = "The risk of an event, from a blood count or any other table",
            .options = options_around(
                {{"--target", "COLUMN", "Whether the event occurred: yes or no, 1 or 0",
                  Text{&columns_.target}},
                 {"--positive", "VALUE", "The target's value for an event, if it is another",
                  Text{&columns_.positive}}},
                "A row for each patient or stay, and a column for each feature; or a workspace",
                "Compare only these: logistic, tree, forest, knn, svm, network"),
            .examples =
                "  clotscan risk train blood counts.csv --target dvt --id mrn -o blood.model\n"
                "  clotscan risk train blood counts.xlsx --target dvt --prevalence 0.02 -o "
                "blood.model --report blood.html\n"
                "  clotscan risk train blood site.db --store"};
  }

 protected:
  risk::FeatureTable read_workspace(workspace::Workspace& site) override {
    refuse_with_workspace(
        given_options(options_, TrainBlood().usage().options),
        fmt::format("TABLE --drop --keep --learner {}", RiskTraining::own_options));
    training_.check_call({&path_, 1});
    return blood_table(site, {}, {training_.run().seed, columns_.dropped, columns_.kept});
  }
};

class TrainImprovement final : public TrainFromTable {
 public:
  TrainImprovement() : TrainFromTable(risk::improvement_recipe) {}

  Usage usage() override {
    return {
        .name = "risk train improvement",
        .summary = "How much symptoms will improve by discharge, or any other amount",
        .options = options_around(
            {{"--target", "COLUMN", "The amount (default: the percentage fall of the score)",
              Text{&columns_.target}},
             {"--day1-score", "COLUMN", "The symptom score on day 1", Text{&columns_.first_score}},
             {"--discharge-score", "COLUMN", "The score at discharge, which is never a feature",
              Text{&columns_.discharge_score}},
             {"--date", "COLUMN", "Dates or years, for validation on later years",
              Text{&columns_.date}},
             {"--later-from", "YEAR", "The first later year (default: that of the last third)",
              Number{.value = &later_from_, .lowest = 1900, .highest = 2300}}},
            "A row for each stay, and a column for each feature",
            "Compare only these: linear, forest, svr, xgboost"),
        .examples =
            "  clotscan risk train improvement stays.csv -o improvement.model\n"
            "  clotscan risk train improvement stays.csv --target ipr --later-from 2022 -o "
            "improvement.model"};
  }

 protected:
  risk::FeatureTable read_workspace(workspace::Workspace& site) override {
    throw UsageError(
        "a workspace has no outcome for this recipe, since reports do not say how symptoms "
        "changed; "
        "train on a table with day-1 and discharge scores, and add the model with clotscan import "
        "{} MODEL",
        site.path());
  }
};

}  // namespace

std::unique_ptr<Command> risk_command() {
  return std::make_unique<CommandGroup>(
      Usage{.name = "risk",
            .summary = "Train risk models on your own tables, and score patients with them",
            .examples = "  clotscan risk train blood counts.csv --target dvt -o blood.model\n"
                        "  clotscan risk score today.csv --model blood.model"},
      "say risk train or risk score");
}

std::unique_ptr<Command> risk_train_command() {
  return std::make_unique<CommandGroup>(
      Usage{.name = "risk train",
            .summary = "Train, compare and test the models of a recipe",
            .examples = "  clotscan risk train blood counts.csv --target dvt -o blood.model"},
      "name the recipe after risk train: blood, warning or improvement");
}

std::unique_ptr<Command> risk_blood_command() { return std::make_unique<TrainBlood>(); }
std::unique_ptr<Command> risk_improvement_command() { return std::make_unique<TrainImprovement>(); }

}  // namespace clotscan::cli
