#include "tools/demo/demo_workspace.h"

#include "corpora/demo/hospital/hospital.h"
#include "tools/demo/rehearsal.h"
#include "tools/workspace/demo_mark.h"
#include "tools/workspace/hospital_clock.h"
#include "tools/workspace/import.h"
#include "tools/workspace/risk_models.h"
#include "tools/workspace/risk_training.h"

namespace clotscan::demo {
namespace {

using workspace::Workspace;

void import_hospital(Workspace& site, const HospitalFiles& files, const DemoOptions& options) {
  workspace::ImportOptions importing{.threads = options.threads};
  importing.on_deriving = [&](std::size_t done, std::size_t total) {
    options.on_progress("Finding episodes and auditing their codes", done, total);
  };
  options.on_progress("Reading its reports and records", 0, 1);
  import_files(site, {}, {files.first_versions}, {});
  importing.on_progress = [&](std::size_t, const Progress& progress) {
    options.on_progress("Reading its reports and records", progress.bytes_done,
                        progress.bytes_total.value_or(0));
  };
  import_files(
      site, {},
      {files.reports, files.encounters, files.diagnoses, files.drug_orders, files.measurements},
      importing);
}

// With one learner, so as not to keep anyone waiting.
risk::Plan quick_plan(risk::FeatureTable table, risk::Recipe recipe, const std::string& learner) {
  risk::keep_learners(recipe, {learner});
  return {.jobs = {{.table = std::move(table), .recipe = std::move(recipe)}}};
}

risk::FeatureTable improvement_table(const std::string& path) {
  risk::FeatureTable table = risk::make_training_table(
      risk::read_text_table(path, {}, risk::DecimalMark::unknown), risk::Outcome::amount, {});
  table.invented = true;
  return table;
}

void train_models(Workspace& site, const HospitalFiles& files, const DemoOptions& options) {
  const learners::Run run{.seed = options.seed, .threads = options.threads};
  const auto train = [&](std::string_view recipe, const auto& make_plan) {
    const std::string step = fmt::format("Training the {} model", recipe);
    const auto show = [&](std::size_t done, std::size_t total) {
      options.on_progress(step, done, total);
    };
    show(0, 1);
    risk::Plan plan = make_plan();
    for (risk::Job& job : plan.jobs) job.table.source = "the invented hospital";
    const risk::RiskModel model =
        risk::train(plan, {.folds = 3, .run = run, .on_progress = show}).model;
    store_risk_model(site, {}, {fmt::format("invented-{}.model", recipe), model.save()});
  };
  train("improvement", [&] {
    return quick_plan(improvement_table(files.improvement), risk::improvement_recipe(run.seed),
                      "xgboost");
  });
  train("warning", [&] {
    risk::Plan plan = warning_plan(site, {}, {.run = run});
    // The first trial has the study's own settings.
    for (risk::Job& job : plan.jobs) job.recipe.searches.front().trials.resize(1);
    return plan;
  });
  // Last, since the calculator opens the newest model, and this one has the shortest form.
  train("blood", [&] {
    return workspace::with_few_alarms(quick_plan(blood_table(site, {}, {.seed = run.seed}),
                                                 risk::blood_recipe(run.seed), "logistic"));
  });
}

}  // namespace

std::string make_demo(const std::filesystem::path& folder, const DemoOptions& options) {
  Workspace site(folder / "demo.clotscan", {.create = true});
  const HospitalFiles files = write_hospital(
      folder / "files", {.seed = options.seed,
                         .until = workspace::hospital_now(site),
                         .on_progress = [&](auto reports) {
                           options.on_progress("Inventing a hospital", reports, study_size);
                         }});
  import_hospital(site, files, options);
  mark_as_demo(site);
  rehearse_labelling(site, files.reports, [&](std::size_t done, std::size_t total) {
    options.on_progress("Labelling a few reports", done, total);
  });
  rehearse_audit(site);
  train_models(site, files, options);
  derive(site);
  std::filesystem::remove_all(folder / "files");
  return site.path();
}

}  // namespace clotscan::demo
