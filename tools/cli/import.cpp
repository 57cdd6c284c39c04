// clotscan import: brings reports, clinical tables and risk models into a workspace, and makes the
// workspace if there is none.
#include "tools/workspace/import.h"

#include <algorithm>
#include <filesystem>
#include <functional>

#include "models/trained/site_reader.h"
#include "models/trained/trained_classifier.h"
#include "tools/cli/clinical_options.h"
#include "tools/cli/options.h"
#include "tools/cli/progress_bar.h"
#include "tools/cli/run_record.h"
#include "tools/cli/timed_options.h"
#include "tools/workspace/apply.h"
#include "tools/workspace/counts.h"
#include "tools/workspace/names.h"
#include "tools/workspace/risk_models.h"
#include "tools/workspace/settings.h"
#include "tools/workspace/stored_models.h"

namespace clotscan::cli {
namespace {

using workspace::Workspace;

void print(std::string_view what, std::size_t count) {
  if (count > 0) fmt::print(stderr, "  {:<20} {:>10}\n", what, fmt::group_digits(count));
}

void print_tally(std::string_view what, const workspace::Tally& tally) {
  if (tally.total() == 0) return;
  fmt::print(stderr, "{} read: {}\n", what, fmt::group_digits(tally.total()));
  print("added", tally.added);
  print("updated", tally.updated);
  print("already there", tally.unchanged);
}

void print_summary(const workspace::ImportSummary& summary, std::size_t size) {
  print_tally("Encounters", summary.encounters);
  print_tally("Measurements", summary.measurements);
  if (summary.measurements_withdrawn > 0) {
    fmt::print(stderr, "Measurements withdrawn: {}\n",
               fmt::group_digits(summary.measurements_withdrawn));
  }
  print_tally("Drug orders", summary.drug_orders);
  print_tally("Code lists", summary.code_lists);
  print("codes removed", summary.codes_removed);
  const bool is_clinical = summary.encounters.total() + summary.code_lists.total() +
                               summary.measurements.total() + summary.drug_orders.total() >
                           0;
  if (summary.rows > 0 || !is_clinical)
    fmt::print(stderr, "Reports read: {}\n", fmt::group_digits(summary.rows));
  print("added", summary.added);
  print("new versions", summary.new_versions);
  print("updated", summary.updated);
  print("withdrawn", summary.withdrawn);
  print("already there", summary.unchanged);
  if (summary.labels > 0) {
    fmt::print(stderr,
               "Labels taken: {}. Their reports do not join the queue; to label them yourself, "
               "import into a new workspace with --label-column none\n",
               fmt::group_digits(summary.labels));
  }
  if (summary.back_to_review > 0) {
    fmt::print(stderr, "Labels sent back for review: {}\n",
               fmt::group_digits(summary.back_to_review));
  }
  fmt::print(stderr, "Reports in the workspace: {}\n", fmt::group_digits(size));
  print_notes(summary.notes);
}

class Import final : public Command {
 public:
  Usage usage() override {
    std::vector<Option> options{
        {"WORKSPACE", "", "The workspace's file; it is made if there is none", Text{&path_}},
        {"FILE", "", "Reports, in any form that classify reads, clinical tables, or risk models",
         List{&files_}},
        {"--as", "KIND",
         "reports, encounters, diagnoses, encounters_and_diagnoses, measurements or drug_orders "
         "(default: by the columns)",
         Text{.value = &kind_,
              .choices = {"reports", "encounters", "diagnoses", "encounters_and_diagnoses",
                          "measurements", "drug_orders"}}},
        date_order_option(date_order_),
        {"--codes", "EDITION",
         "The site's edition, from now on: icd10cm (at first), icd10 (the WHO's) or icd9cm",
         Text{.value = &edition_, .choices = {"icd10cm", "icd10", "icd9cm"}}},
        {"--code-table", "FILE", "The site's own mapping of codes, from now on",
         Text{&code_table_}},
        {"--replace-codes", "", "Remove an encounter's codes where its new rows leave them out",
         Flag{&options_.replace_codes}},
        {"--items", "FILE", "Labels for the item IDs of measurements, as in MIMIC",
         List{&options_.items}},
        {"--model", "FILE", "Classify every report with this model, now and in later imports",
         Text{&model_}},
        lexicon_option(lexicons_),
        threads_option(threads_)};
    for (const auto& group :
         {input_options(options_.reading), encounter_options(options_.encounter_columns),
          diagnosis_options(options_.diagnosis_columns),
          measurement_options(options_.measurement_columns), drug_options(options_.drug_columns)}) {
      std::ranges::copy(group, std::back_inserter(options));
    }
    return {.name = "import",
            .summary = "Bring reports, stays, codes, measurements and drug orders into a workspace",
            .options = std::move(options),
            .examples =
                "  clotscan import site.db reports.csv\n"
                "  clotscan import site.db 2024.xlsx 2025.xlsx --date-order dmy\n"
                "  clotscan import site.db stays.csv diagnoses.csv --codes icd10\n"
                "  clotscan import site.db blood.model"};
  }

  void run() override {
    if (!model_.empty() && !lexicons_.empty()) {
      throw UsageError("a model carries its own lexicons; give --lexicon to 'clotscan train'");
    }
    // Read first, so that a wrong one fails before anything has changed.
    const std::vector<std::string> lexicons = models::read_lexicons(lexicons_);
    const std::string model = model_.empty() ? "" : models::TrainedClassifier::load(model_).save();
    take_risk_models();

    std::error_code error;
    const bool is_new = !std::filesystem::exists(std::filesystem::symlink_status(path_, error));
    std::optional<Workspace> site(std::in_place, path_, workspace::OpenOptions{.create = true});
    try {
      update(*site, lexicons, model);
    } catch (const Error&) {
      const bool is_unused = is_new && !has_imported_;
      site.reset();
      // The log's file outlasts this connection only if another program has one.
      if (is_unused && !std::filesystem::exists(path_ + "-wal"))
        std::filesystem::remove(path_, error);
      throw;
    }
  }

 private:
  void take_risk_models() {
    const auto models =
        std::ranges::stable_partition(files_, std::not_fn(workspace::is_model_file));
    for (const std::string& path : models) {
      risk_models_.push_back(workspace::RiskModelFile::read(path));
    }
    files_.erase(models.begin(), models.end());
  }

  void store_risk_models(Workspace& site) const {
    for (const workspace::RiskModelFile& file : risk_models_) {
      const auto [stored, added] = store_risk_model(site, {}, file);
      fmt::print(stderr, "Risk model {}: {} ({}, {})\n", added ? "added" : "already there",
                 stored.name, stored.recipe, stored.fingerprint);
      if (!added || !file.model().parts.front().predictor.stores_training_rows()) continue;
      print_notes({"it holds training rows' values, which are now in the workspace too"});
    }
  }

  void update(Workspace& site, const std::vector<std::string>& lexicons, const std::string& model) {
    std::optional<workspace::ModelId> stored;
    if (!model.empty()) {
      stored = workspace::store_model(site, {}, std::filesystem::path(model_).filename().string(),
                                      0, model);
    }
    if (!files_.empty() || !edition_.empty() || !code_table_.empty()) {
      const workspace::ImportSummary summary = import_files(site);
      has_imported_ = true;
      print_summary(summary, workspace::archive_size(site));
    }
    store_risk_models(site);
    has_imported_ = true;
    const bool new_lexicons = !lexicons.empty() && lexicons != workspace::site_lexicons(site);
    if (new_lexicons) workspace::set_site_lexicons(site, {}, lexicons);
    if (stored || (!lexicons.empty() && !workspace::applied_model(site))) {
      apply(site, stored);
    } else if (new_lexicons) {
      print_notes(
          {"the applied model keeps its own lexicons; the next one to be trained takes these"});
    }
  }

  workspace::ImportSummary import_files(Workspace& site) const {
    workspace::ImportOptions options = options_;
    options.kind = workspace::from_name<workspace::FileKind>(kind_);
    options.date_order = parse_date_order(date_order_);
    options.threads = threads_;
    if (!edition_.empty() || !code_table_.empty()) {
      workspace::CodeSettings& codes = options.codes.emplace(workspace::read_code_settings(site));
      codes.edition = parse_edition(edition_).value_or(codes.edition);
      if (!code_table_.empty()) codes.table = workspace::read_code_table(code_table_);
    }
    ProgressBar bar(/*results=*/"");
    options.on_progress = [&](std::size_t rows, const Progress& progress) {
      bar.show(fmt::format("{} rows", fmt::group_digits(rows)), progress.bytes_done,
               progress.bytes_total);
    };
    options.on_deriving = [&](std::size_t done, std::size_t total) {
      bar.show("Finding episodes", done, total);
    };
    return workspace::import_files(site, {}, files_, options);
  }

  void apply(Workspace& site, std::optional<workspace::ModelId> model) const {
    std::optional<ProgressBar> bar(std::in_place, /*results=*/"");
    const workspace::Application application = workspace::apply_model(
        site, {}, model,
        {.threads = threads_, .on_progress = [&](std::size_t done, std::size_t total) {
           bar->show(done, done, total);
         }});
    bar.reset();
    fmt::print(stderr, "Reports that changed class under {}: {}\n", application.name,
               fmt::group_digits(application.changed));
  }

  std::string path_;
  std::vector<std::string> files_;
  std::vector<workspace::RiskModelFile> risk_models_;
  std::string date_order_;
  std::string model_;
  std::vector<std::string> lexicons_;
  std::uint64_t threads_ = 1;
  std::string kind_;
  std::string edition_;
  std::string code_table_;
  workspace::ImportOptions options_;
  bool has_imported_ = false;
};

}  // namespace

std::unique_ptr<Command> import_command() { return std::make_unique<Import>(); }

}  // namespace clotscan::cli
