#include "tools/workspace/import.h"

#include <filesystem>

#include "corpora/batch_pipeline.h"
#include "corpora/clinical/table_kind.h"
#include "corpora/feeds/feed_clock.h"
#include "corpora/report_layout.h"
#include "tools/workspace/demo_mark.h"
#include "tools/workspace/importing/clinical_staging.h"
#include "tools/workspace/importing/staging.h"
#include "tools/workspace/importing/timed_staging.h"
#include "tools/workspace/storage/log_lines.h"
#include "tools/workspace/stored_models.h"

namespace clotscan::workspace {
namespace {

bool is_pipe(const std::string& path) {
  std::error_code error;
  return path == "-" || std::filesystem::is_fifo(path, error);
}

void add_reports(IncomingFile& file, const ImportOptions& options, Workers& workers,
                 Staging& staging) {
  run_pipeline(
      workers.count(), IncomingBatch{}, [&](IncomingBatch& batch) { return file.read(batch); },
      [&](IncomingBatch& batch, std::size_t worker) {
        workers.classify(batch, worker);
        batch.prepare_texts();
      },
      [&](const IncomingBatch& batch) {
        staging.add(batch);
        if (options.on_progress) options.on_progress(staging.rows(), batch.progress);
      });
  staging.end_file(file);
}

// A feed holds them beside its reports, and both must name a patient alike.
void add_results(const std::string& path, const ImportOptions& options, TimedStaging& timed) {
  ClinicalOptions reading = options.clinical();
  reading.patient_alias = options.reading.columns.patient_id;
  reading.encounter_alias = options.reading.columns.encounter_id;
  timed.add_measurements(path, reading);
}

std::string log_line(const ImportSummary& summary) {
  std::string line =
      fmt::format("added {}, new versions {}, updated {}, unchanged {}, labels {}", summary.added,
                  summary.new_versions, summary.updated, summary.unchanged, summary.labels);
  const auto add = [&](std::string_view what, const Tally& tally) {
    if (tally.total() == 0) return;
    line += fmt::format("; {} added {}, updated {}, unchanged {}", what, tally.added, tally.updated,
                        tally.unchanged);
  };
  if (summary.withdrawn > 0) line += fmt::format(", withdrawn {}", summary.withdrawn);
  add("encounters", summary.encounters);
  add("code lists", summary.code_lists);
  add("measurements", summary.measurements);
  if (summary.measurements_withdrawn > 0) {
    line += fmt::format("; measurements withdrawn {}", summary.measurements_withdrawn);
  }
  add("drug orders", summary.drug_orders);
  if (summary.codes_removed > 0) line += fmt::format("; codes removed {}", summary.codes_removed);
  return line;
}

ImportSummary stage_and_publish(Workspace& workspace, Actor actor,
                                const std::vector<std::string>& files, ImportOptions options) {
  Database& database = workspace.database();
  const LongJob job(database);
  std::string& zone = options.reading.time_zone;
  if (zone.empty()) zone = database.value<std::string>("SELECT time_zone FROM state");
  const FeedClock checked(zone);
  const CodeSettings codes = options.codes.value_or(read_code_settings(workspace));
  std::optional<Workers> workers;
  Staging staging(database);
  ClinicalStaging clinical(database, options, codes.edition, staging.summary());
  TimedStaging timed(database, options, staging.summary());
  for (const std::string& path : files) {
    const FileKind kind = kind_of(path, options);
    if (has_encounters(kind)) clinical.add_encounters(path);
    if (has_diagnoses(kind)) clinical.add_diagnoses(path);
    if (kind == FileKind::measurements) timed.add_measurements(path, options.clinical());
    if (kind == FileKind::drug_orders) timed.add_drug_orders(path);
    if (kind != FileKind::reports) continue;
    if (!workers) {
      workers.emplace(load_classifier(workspace, applied_model(workspace)), options.threads);
    }
    IncomingFile file(path, options, workspace.path());
    const bool has_both = file.is_feed() && !options.kind;
    if (has_both && is_pipe(path)) {
      throw UsageError(
          "a feed is read for its reports and again for its results; save it to a file, or take "
          "one kind from the pipe with --as reports or --as measurements");
    }
    add_reports(file, options, *workers, staging);
    if (has_both) add_results(path, options, timed);
  }
  clinical.finish();
  timed.finish();

  Transaction transaction(database, Access::durable);
  staging.publish();
  database.run("UPDATE state SET generation = generation + 1, time_zone = ?", {zone});
  store_code_settings(workspace, actor, codes);
  add_log_line(database, actor, "import", log_line(staging.summary()));
  transaction.commit();
  return staging.summary();
}

}  // namespace

FileKind kind_of(const std::string& path, const ImportOptions& options) {
  if (options.kind) return *options.kind;
  // A pipe can be read only once.
  if (std::error_code error; !std::filesystem::is_regular_file(path, error)) {
    return FileKind::reports;
  }
  TableOptions names{.encoding = options.reading.encoding, .sheet = options.reading.sheet};
  add_report_names(options.reading.columns, names);
  const TableReader table(path, names);
  const auto is_there = [&](const std::string& name) { return table.find(name).has_value(); };
  if (std::ranges::any_of(names.needed, is_there)) return FileKind::reports;
  // First, since their codes could be taken for diagnoses.
  if (holds_measurements(table, options.measurement_columns)) return FileKind::measurements;
  if (holds_drug_orders(table, options.drug_columns)) return FileKind::drug_orders;
  switch (table_kind(
      path, {options.reading.columns, options.encounter_columns, options.diagnosis_columns},
      options.clinical())) {
    case TableKind::encounters:
      return FileKind::encounters;
    case TableKind::diagnoses:
      return FileKind::diagnoses;
    case TableKind::encounters_and_diagnoses:
      return FileKind::encounters_and_diagnoses;
    default:
      return FileKind::reports;
  }
}

void check_clinical_columns(const std::string& path, FileKind kind, const ImportOptions& options) {
  if (has_encounters(kind)) {
    const EncounterReader reader(path, options.encounter_columns, options.clinical());
  }
  if (has_diagnoses(kind)) {
    const DiagnosisReader reader(path, {}, options.diagnosis_columns, options.clinical());
  }
  if (kind == FileKind::measurements) {
    const MeasurementReader reader(path, options.measurement_columns, options.clinical());
  }
  if (kind == FileKind::drug_orders) {
    const DrugReader reader(path, options.drug_columns, options.clinical());
  }
}

ImportSummary import_files(Workspace& workspace, Actor actor, const std::vector<std::string>& files,
                           const ImportOptions& options) {
  refuse_records_in_demo(workspace);
  for (const std::string& path : files) {
    std::error_code error;
    if (std::filesystem::equivalent(path, workspace.path(), error)) {
      throw UsageError("{} is the workspace itself; name the files to import after it", path);
    }
    if (options.kind == FileKind::encounters_and_diagnoses && is_pipe(path)) {
      throw UsageError("a table of both encounters and diagnoses is read twice; save it to a file");
    }
  }
  ImportSummary summary = stage_and_publish(workspace, actor, files, options);
  if (const auto cause = derive_if_possible(workspace, options.on_deriving)) {
    summary.notes.push_back(fmt::format(
        "the import is saved, but episodes, the audit and the watch list are not up to date: {}",
        *cause));
  }
  if (std::string note = note_on_unshared_ids(workspace.database()); !note.empty()) {
    summary.notes.push_back(std::move(note));
  }
  return summary;
}

}  // namespace clotscan::workspace
