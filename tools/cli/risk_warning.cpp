// `clotscan risk train warning`, and `risk score` with its models.
#include <algorithm>
#include <iterator>
#include <utility>

#include "corpora/error.h"
#include "corpora/table/byte_stream.h"
#include "models/risk/warning/training_set.h"
#include "models/risk/warning/warning_model.h"
#include "tools/cli/output_paths.h"
#include "tools/cli/risk_run.h"
#include "tools/cli/risk_warning_inputs.h"
#include "tools/cli/run_record.h"
#include "tools/workspace/risk_training.h"

namespace clotscan::cli {
namespace {

using namespace risk::warning;

std::string read_rules(const std::string& path) {
  if (path.empty()) return std::string(built_in_drug_rules());
  std::string content;
  for (ByteStream file(path); file.read(content);) {
    if (content.size() > 1 << 20) throw InputError("{} is over 1 MiB; check --drug-rules", path);
  }
  return content;
}

class TrainWarning final : public Command {
 public:
  Usage usage() override {
    std::vector<Option> options{
        {"ENCOUNTERS", "TABLE", "A row for each stay; or a workspace", Text{&table_}},
        {"--target", "NAME",
         "The column that says who had the event. Default: an onset, or a DVT code",
         Text{&inputs_.stay_columns.target}},
        {"--id", "NAME", "The stay's ID, if its name is not a usual one", Text{&id_}},
        {"--onset-column", "NAME", "When the event began", Text{&inputs_.stay_columns.onset}},
        {"--onset-rule", "RULE",
         "Without that column: the first anticoagulant at a treatment dose, or any drug of the "
         "study",
         Text{&rule_, {"treatment", "study"}}},
        {"--drug-rules", "FILE", "Your own drugs and doses", Text{&rules_path_}},
        {"--horizon", "HOURS", "Train only for 12 or only for 24 hours ahead",
         Text{&horizon_, {"12", "24"}}},
        {"--at", "HOURS", "Look at every stay this long after admission (24 if there is no onset)",
         Number{&at_, 1, 8760}},
        {"--carry", "HOURS", "How long a value holds until it is measured again",
         Number{&carry_, 1, 168}},
        {"--features", "FILE", "Write the features to this table (- for standard output) and stop",
         Text{&features_}},
        {"--encoding", "NAME", "Of the tables, if not UTF-8", Text{&inputs_.encoding}},
        {"--sheet", "NAME", "Of a workbook of stays", Text{&inputs_.sheet}}};
    options = training_.options_after(std::move(options), risk::Outcome::event);
    for (Option& option : inputs_.options()) options.push_back(std::move(option));
    options_ = options;
    return {
        "risk train warning", "Predict DVT 12 and 24 hours ahead from vital signs, labs and drugs",
        std::move(options),
        "  clotscan risk train warning stays.csv --measurements vitals.csv \\\n"
        "    --measurements labs.csv --drugs orders.csv --diagnoses codes.csv -o warning.model\n"
        "  clotscan risk train warning stays.csv --measurements chart.csv \\\n"
        "    --onset-column dvt_time --features features.csv\n"
        "  clotscan risk train warning site.db --store"};
  }

  void run() override {
    workspace::Workspace* site = training_.open_if_workspace(table_);
    TrainingSet set = site != nullptr ? read_workspace(*site) : read_tables();
    if (!features_.empty()) return write(set);
    if (!set.can_train()) print_notes(set.notes);
    training_.train(plan_of(std::move(set)));
  }

 private:
  TrainingSet read_workspace(workspace::Workspace& site) {
    refuse_with_workspace(given_options(options_, TrainWarning().usage().options),
                          fmt::format("ENCOUNTERS --drug-rules --horizon --carry --features {}",
                                      RiskTraining::own_options));
    check_call();
    return warning_set(site, {},
                       {.drug_rules = read_rules(rules_path_),
                        .horizon_hours = horizon(),
                        .carry_hours = static_cast<int>(carry_),
                        .run = training_.run()});
  }

  TrainingSet read_tables() {
    if (!inputs_.has_measurements())
      throw UsageError("give the vital signs and labs with --measurements");
    check_call();
    TrainingSet set{.drug_rules = read_rules(rules_path_)};
    const DrugRules rules(set.drug_rules, rules_path_);
    if (!id_.empty()) inputs_.stay_columns.encounter.id = id_;
    StayTable stays = inputs_.read_stays(table_, true);
    set.charts = std::make_unique<Charts>(std::move(stays.stays));
    inputs_.read_drugs(rules, *set.charts);
    std::vector<Samples> all = choose_samples(stays.has_onsets, *set.charts);
    const std::string& target = inputs_.stay_columns.target;
    const std::size_t threads = training_.run().threads;
    set.make_tables(std::move(all),
                    {.source = table_,
                     .target = target.empty() ? "dvt" : target,
                     .carry_hours = static_cast<int>(carry_),
                     .without_study_drugs = by_study_drugs_,
                     .threads = threads},
                    [&] { inputs_.read_measurements(*set.charts, threads); });
    for (TrainingTable& training : set.tables) {
      std::ranges::copy(stays.left_out, std::back_inserter(training.table.left_out));
    }
    set.notes = inputs_.notes;
    return set;
  }

  [[nodiscard]] std::optional<int> horizon() const {
    return horizon_.empty() ? std::nullopt : std::optional(std::stoi(horizon_));
  }

  void check_call() const {
    if (at_ > 0 && !horizon_.empty()) throw UsageError("give --at or --horizon, not both");
    if (!features_.empty() && training_.names_an_output()) {
      throw UsageError("--features trains nothing, so it takes no -o, --report or --json");
    }
    std::vector<std::string> paths = inputs_.paths();
    paths.push_back(table_);
    if (!rules_path_.empty()) paths.push_back(rules_path_);
    features_.empty() ? training_.check_call(paths) : check_outputs({features_}, paths);
  }

  std::vector<Samples> choose_samples(bool has_onsets, Charts& charts) {
    if (rule_ == "study" && (has_onsets || !inputs_.has_drugs() || at_ > 0)) {
      throw UsageError("--onset-rule needs --drugs, and neither a column of onsets nor --at");
    }
    const bool has_outcomes = std::ranges::any_of(
        charts.stays(), [](const Stay& stay) { return stay.event.has_value(); });
    if (!has_outcomes && features_.empty()) {
      throw UsageError("{} gives no outcome; add --target, --onset-column or --diagnoses", table_);
    }
    if (has_outcomes && !has_onsets && inputs_.has_drugs() && at_ == 0) {
      by_study_drugs_ = rule_ == "study";
      date_onsets_by_drugs(charts, by_study_drugs_ ? OnsetRule::study : OnsetRule::treatment);
      inputs_.notes.emplace_back(
          by_study_drugs_
              ? "The onset is the first heparin, enoxaparin, warfarin or aspirin, as in the study. "
                "That is mostly prophylaxis or a flush."
              : "The onset is the first order for an anticoagulant at a treatment dose.");
      has_onsets = true;
    }
    if (!has_onsets && !horizon_.empty()) {
      throw UsageError("--horizon needs onsets; add --onset-column, or --drugs");
    }
    if (!has_onsets || at_ > 0) {
      return {at_fixed_hour(charts.stays(), at_ > 0 ? static_cast<int>(at_) : 24)};
    }
    std::vector<Samples> all = before_onsets(charts.stays(), horizon(), training_.run().seed);
    const auto is_empty = [](const Samples& samples) { return samples.samples.empty(); };
    if (features_.empty() || !horizon_.empty() || !std::ranges::all_of(all, is_empty)) return all;
    for (const auto& [reason, rows] : all.back().excluded) {
      inputs_.notes.push_back(
          fmt::format("{} stay(s) cannot train for 24 hours: {}.", rows, reason));
    }
    inputs_.notes.emplace_back("No onset can be used, so the features are those of a fixed hour.");
    return {at_fixed_hour(charts.stays(), 24)};
  }

  void write(const TrainingSet& set) const {
    const std::vector<TrainingTable>& tables = set.tables;
    print_notes(set.notes);
    fmt::print(stderr, "{}\n", set.account());
    if (std::ranges::all_of(tables, [](const auto& one) { return one.samples.samples.empty(); })) {
      throw InputError("no stay is left, for the reasons above; --at sets another hour");
    }
    for (const TrainingTable& training : tables) print_notes(training.table.notes);
    for (const auto& [name, reason] : tables.back().table.left_out) {
      fmt::print(stderr, "Left out {}: {}\n", name, reason);
    }
    write_features(*set.charts, tables, features_, training_.run().threads);
  }

  std::vector<Option> options_;
  RiskTraining training_;
  WarningInputs inputs_;
  std::string table_, id_, rules_path_, horizon_, features_;
  std::string rule_ = "treatment";
  std::uint64_t at_ = 0;
  std::uint64_t carry_ = 24;
  bool by_study_drugs_ = false;
};

class ScoreWarning final : public RecipeScoring {
 public:
  std::vector<Option> options() override {
    std::vector<Option> all = inputs_.options();
    all.insert(all.begin(), {"--latest", "", "Only the last hour of each stay", Flag{&latest_},
                             all.front().group});
    return all;
  }

  void run(const risk::RiskModel& model, const RiskScoreCall& call) override {
    const ModelSettings settings = ModelSettings::of(model);
    if (!inputs_.has_measurements()) throw UsageError("this model needs --measurements");
    // Without the orders, every drug would count as not given.
    if (settings.uses(Role::drug) && !inputs_.has_drugs())
      throw UsageError("this model needs --drugs");
    check_outputs({call.output}, inputs_.paths());
    inputs_.encoding = call.reading.encoding;
    inputs_.sheet = call.reading.sheet;
    inputs_.stay_columns.onset = "none";
    for (const Layout& layout : settings.layouts) {
      for (const Signal& signal : layout.signals) {
        if (signal.role == Role::fixed) inputs_.stay_columns.wanted.push_back(signal.name);
      }
    }

    Charts charts(inputs_.read_stays(call.table, false).stays);
    inputs_.read_drugs(DrugRules(settings.drug_rules, "the model's drug rules"), charts);
    inputs_.read_measurements(charts, call.threads);
    print_notes(inputs_.notes);
    print_notes(Scorer(model, charts).check_charts());
    write_hourly_risks(model, charts,
                       {.output = call.output,
                        .format = call.format,
                        .reasons = call.reasons,
                        .latest = latest_,
                        .threads = call.threads});
  }

 private:
  WarningInputs inputs_;
  bool latest_ = false;
};

}  // namespace

std::unique_ptr<Command> risk_warning_command() { return std::make_unique<TrainWarning>(); }
std::unique_ptr<RecipeScoring> warning_scoring() { return std::make_unique<ScoreWarning>(); }

}  // namespace clotscan::cli
