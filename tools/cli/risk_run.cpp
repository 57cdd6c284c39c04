#include "tools/cli/risk_run.h"

#include <algorithm>
#include <filesystem>
#include <optional>
#include <utility>

#include "corpora/error.h"
#include "corpora/output_file.h"
#include "tools/cli/options.h"
#include "tools/cli/progress_bar.h"
#include "tools/cli/run_record.h"
#include "tools/web/report_page.h"

namespace clotscan::cli {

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
  }
  return own;
}

void RiskTraining::check_call(std::span<const std::string> inputs) const {
  if (output_.empty() || output_ == "-") throw UsageError("name the model file with -o FILE");
  if (report_ == "-") throw UsageError("name the report's file with --report FILE");
  const auto full = [](const std::string& path) {
    return std::filesystem::weakly_canonical(std::filesystem::absolute(path));
  };
  if (!report_.empty() && full(report_) == full(output_)) {
    throw UsageError("-o and --report name the same file");
  }
  for (const std::string& path : {output_, report_}) {
    if (path.empty()) continue;
    refuse_to_replace_input(path, inputs);
    // Opened and dropped, which leaves no file. A pipe would take that for its end.
    if (!std::filesystem::is_fifo(path)) const OutputFile trial(path);
  }
}

void RiskTraining::train(const risk::Plan& plan, std::optional<int> later_from) const {
  const auto [model, assessment] = [&] {
    ProgressBar bar(output_);
    return risk::train(
        plan,
        {.folds = folds_,
         .test_share = test_share_,
         .prevalence = prevalence_ > 0 ? std::optional(prevalence_) : std::nullopt,
         .later_from = later_from,
         .run = run(),
         .on_progress = [&](std::size_t done, std::size_t total) { bar.show("Training", done, total); }});
  }();

  OutputFile file(output_);
  file.write(model.save());
  file.commit();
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
}

}  // namespace clotscan::cli
