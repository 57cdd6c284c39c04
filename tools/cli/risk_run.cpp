#include "tools/cli/risk_run.h"

#include <algorithm>
#include <filesystem>
#include <optional>
#include <utility>

#include "corpora/ascii.h"
#include "corpora/error.h"
#include "corpora/output_file.h"
#include "models/risk/reading/cells.h"
#include "tools/cli/options.h"
#include "tools/cli/output_paths.h"
#include "tools/cli/progress_bar.h"
#include "tools/cli/run_record.h"
#include "tools/web/report_page.h"
#include "tools/workspace/risk_models.h"
#include "tools/workspace/risk_training.h"

namespace clotscan::cli {

std::vector<std::string_view> given_options(std::span<const Option> called,
                                            std::span<const Option> uncalled) {
  std::vector<std::string_view> names;
  for (std::size_t i = 0; i < called.size(); ++i) {
    const auto differs = [&]<typename Kind>(const Kind& given) {
      const Kind& usual = std::get<Kind>(uncalled[i].target);
      if constexpr (std::is_same_v<Kind, List>) {
        return *given.values != *usual.values;
      } else {
        return *given.value != *usual.value;
      }
    };
    if (std::visit(differs, called[i].target)) names.push_back(called[i].names);
  }
  return names;
}

void refuse_with_workspace(std::span<const std::string_view> given, std::string_view allowed) {
  for (const std::string_view option : given) {
    if (is_among(option, allowed)) continue;
    throw UsageError(
        "{} is for tables, and a workspace holds its own records and outcomes; leave it out",
        option);
  }
}

std::vector<Option> RiskTraining::options_after(std::vector<Option> own, risk::Outcome outcome) {
  own.insert(own.end(),
             {{"-o,--output", "FILE", "The model file to write", Text{&output_}},
              {"--report", "FILE", "Write a page of tables and charts, as HTML", Text{&report_}},
              {"--json", "", "Write the scores as JSON instead of tables", Flag{&json_}},
              {"--folds", "N", "Folds of cross-validation (default: 5)",
               Number{.value = &folds_, .lowest = 2, .highest = 20}},
              {"--test-share", "SHARE", "Patients held out for the test (default: 0.2)",
               Decimal{.value = &test_share_, .lowest = 0.05, .highest = 0.5}},
              seed_option(seed_),
              threads_option(threads_)});
  if (outcome == risk::Outcome::event) {
    own.push_back({"--prevalence", "SHARE",
                   "The event's share where the model will be used, such as 0.02 (default: the "
                   "table's)",
                   Decimal{.value = &prevalence_, .lowest = 0.0001, .highest = 0.99}});
    own.push_back({"--store", "",
                   "Put the model into the workspace that it learns from, for the watch list",
                   Flag{&store_}});
  }
  return own;
}

void RiskTraining::check_call(std::span<const std::string> inputs) const {
  if (output_ == "-" || (output_.empty() && !store_)) {
    throw UsageError("name the model file with -o FILE{}", workspace_ ? ", or say --store" : "");
  }
  if (report_ == "-") throw UsageError("name the report's file with --report FILE");
  check_outputs({output_, report_}, inputs);
  for (const std::string& path : {output_, report_}) {
    // Opened and dropped, which leaves no file. A pipe would take that for its end.
    if (!path.empty() && !std::filesystem::is_fifo(path)) const OutputFile trial(path);
  }
}

workspace::Workspace* RiskTraining::open_if_workspace(const std::string& path) {
  if (workspace::is_workspace(path)) return &workspace_.emplace(path);
  if (store_) {
    throw UsageError(
        "--store needs a workspace to learn from, and {} is none; write the model with -o, and "
        "add it with clotscan import",
        path);
  }
  return nullptr;
}

void RiskTraining::train(risk::Plan plan, std::optional<int> later_from) {
  if (workspace_) plan = workspace::with_few_alarms(std::move(plan));
  const auto [model, assessment] = [&] {
    ProgressBar bar(output_);
    return risk::train(plan,
                       {.folds = folds_,
                        .test_share = test_share_,
                        .prevalence = prevalence_ > 0 ? std::optional(prevalence_) : std::nullopt,
                        .later_from = later_from,
                        .run = run(),
                        .on_progress = [&](std::size_t done, std::size_t total) {
                          bar.show("Training", done, total);
                        }});
  }();

  if (!output_.empty()) {
    OutputFile file(output_);
    file.write(model.save());
    file.commit();
  }
  if (store_) {
    const std::string name = output_.empty() ? model.recipe + ".model"
                                             : std::filesystem::path(output_).filename().string();
    store_risk_model(workspace_.value(), {}, workspace::RiskModelFile(name, model.save()));
  }
  if (!report_.empty()) {
    OutputFile page(report_);
    web::write_report_page(to_report_json(assessment), page);
    page.commit();
  }
  OutputFile results("-");
  results.write(json_ ? to_json(assessment) : to_text(assessment));
  results.commit();
  // The text has them already.
  if (json_) print_notes(assessment.notes);
  if (store_) print_notes({fmt::format("The model is in {}.", workspace_.value().path())});
}

}  // namespace clotscan::cli
