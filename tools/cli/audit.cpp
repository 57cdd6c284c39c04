// clotscan audit: the VTE that imaging shows and ICD codes miss, as a coder's list.
#include <algorithm>
#include <iterator>

#include "corpora/error.h"
#include "corpora/report_layout.h"
#include "corpora/table/table_writer.h"
#include "tools/audit/audit_table.h"
#include "tools/audit/ledger.h"
#include "tools/audit/summary.h"
#include "tools/cli/classification.h"
#include "tools/cli/clinical_options.h"
#include "tools/cli/options.h"
#include "tools/cli/output_paths.h"
#include "tools/cli/run_record.h"
#include "tools/workspace/workspace.h"

namespace clotscan::cli {
namespace {

constexpr std::size_t entries_per_batch = 512;

struct ExaminedBatch : ClassifiedBatch {
  audit::Examiner examiner;
  std::vector<audit::Examination> examinations;
};

struct RowsBatch {
  std::span<const std::size_t> entries;
  RowBatch rows;
};

class Audit final : public Command {
 public:
  Usage usage() override {
    std::vector<Option> options = settings_.options_after(
        {{"--reports", "FILE", "Reports, in any form that classify reads; may be repeated",
          List{&settings_.inputs}},
         {"--diagnoses", "FILE", "The ICD codes of each encounter", Text{&diagnoses_}},
         {"--encounters", "FILE", "Stays and visits, with their patients and times",
          Text{&encounters_}},
         {"--diagnoses-sheet", "NAME", "Their sheet, in a workbook", Text{&diagnoses_sheet_}},
         {"--encounters-sheet", "NAME", "Their sheet, in a workbook", Text{&encounters_sheet_}},
         codes_option(edition_),
         {"--setting", "SETTING", "inpatient, outpatient or emergency, where no table says",
          Text{.value = &setting_, .choices = {"inpatient", "outpatient", "emergency"}}},
         date_order_option(date_order_),
         {"--all", "", "List the encounters without VTE too", Flag{&all_}},
         {"--summary", "FILE", "Write the capture rates here, as JSON", Text{&summary_}},
         {"--code-table", "FILE", "Use this mapping of codes", Text{&code_table_}},
         {"--print-code-table", "", "Write the built-in mapping, and stop", Flag{&print_table_}},
         format_option(format_)});
    std::ranges::copy(diagnosis_options(diagnosis_columns_), std::back_inserter(options));
    std::ranges::copy(encounter_options(encounter_columns_), std::back_inserter(options));
    return {.name = "audit",
            .summary = "List the VTE that imaging shows and ICD codes miss",
            .options = std::move(options),
            .examples =
                "  clotscan audit --reports reports.csv --diagnoses codes.csv -o worklist.csv\n"
                "  clotscan audit --reports reports.csv --diagnoses codes.xlsx --codes icd10 \\\n"
                "      --encounters stays.csv --summary capture.json"};
  }

  void run() override {
    if (print_table_) {
      check_outputs({settings_.output}, {});
      OutputFile file(settings_.output);
      file.write(audit::built_in_codes());
      return file.commit();
    }
    check_call();
    const TableFormat format = output_format(format_, settings_.output);
    const audit::CodeTable codes =
        code_table_.empty() ? audit::CodeTable() : audit::CodeTable::load(code_table_);
    Classification job(settings_);
    std::optional<OutputFile> summary_file;
    if (!summary_.empty()) summary_file.emplace(summary_);

    const audit::Ledger ledger = read_files(job, codes);
    const audit::Summary summary = write_rows(ledger, codes, format);
    if (summary_file) {
      summary_file->write(summary_json(summary) + '\n');
      summary_file->commit();
    }
    fmt::print(stderr, "{}", summary_text(summary));
    print_notes(notes_);
    print_notes(ledger.notes());
    job.print_record();
  }

 private:
  void check_call() const {
    if (settings_.inputs.empty() || diagnoses_.empty())
      throw UsageError("name the files to compare with --reports and --diagnoses");
    std::vector<std::string> inputs = settings_.inputs;
    inputs.insert(inputs.end(), {diagnoses_, encounters_, code_table_});
    if (std::ranges::count(inputs, "-") > 1)
      throw UsageError("standard input can be read only once; give the others as files");
    settings_.check_paths(summary_, inputs);
    for (const std::string& path : settings_.inputs) {
      if (!workspace::is_workspace(path)) refuse_predicted_labels(path, settings_.reading);
    }
  }

  // Every header is checked before the long work begins.
  audit::Ledger read_files(Classification& job, const audit::CodeTable& codes) {
    const Edition edition = parse_edition(edition_).value_or(Edition::icd10cm);
    const ReportColumns& named = settings_.reading.columns;
    ClinicalOptions options{.encoding = settings_.reading.encoding,
                            .sheet = diagnoses_sheet_,
                            .date_order = parse_date_order(date_order_),
                            .encounter_alias = named.encounter_id,
                            .patient_alias = named.patient_id};
    DiagnosisReader diagnoses(diagnoses_, edition, diagnosis_columns_, options);
    std::optional<EncounterReader> encounters;
    options.sheet = encounters_sheet_;
    if (!encounters_.empty()) encounters.emplace(encounters_, encounter_columns_, options);
    if (!job.input().has(&Report::encounter_id)) check_joinable(job.input(), encounters);

    audit::EncounterSource stays;
    if (encounters) {
      stays = audit::EncounterSource::read(*encounters);
      notes_ = encounters->notes();
    }
    audit::ReportSource reports = read_reports(job, options.date_order);
    ProgressBar bar(/*results=*/"");
    audit::DiagnosisSource recorded =
        audit::DiagnosisSource::read(diagnoses, codes, reports, stays, [&](std::size_t rows) {
          const Progress progress = diagnoses.table().reader().progress();
          bar.show(fmt::format("{} diagnoses", fmt::group_digits(rows)), progress.bytes_done,
                   progress.bytes_total);
        });
    std::ranges::copy(diagnoses.notes(), std::back_inserter(notes_));
    if (edition_.empty() && recorded.looks_like_who(codes)) {
      notes_.push_back(recorded.name +
                       ": most VTE codes are too short for ICD-10-CM; if they are the WHO's "
                       "ICD-10, pass --codes icd10");
    }
    return {std::move(reports),
            std::move(stays),
            std::move(recorded),
            {edition, parse_setting(setting_)}};
  }

  void check_joinable(const ReportInput& reports,
                      const std::optional<EncounterReader>& encounters) const {
    if (!encounters || !reports.has(&Report::patient_id) || !reports.has(&Report::time)) {
      throw InputError(
          "{}: no encounter column; name it with --encounter-column, or join by patient and time "
          "with --encounters, --patient-column and --time-column",
          settings_.inputs.front());
    }
    if (!encounters->has_patients() || !encounters->has_admission_times()) {
      throw InputError(
          "{}: reports without an encounter are joined by patient and time; name those columns "
          "with --encounter-patient-column and --admitted-column",
          encounters_);
    }
  }

  audit::ReportSource read_reports(Classification& job, DateOrder order) const {
    const std::string& first = settings_.inputs.front();
    audit::ReportSource source{
        .name = settings_.inputs.size() > 1 || first == "-" ? "the reports" : first,
        .times = TimeColumn(order)};
    job.run(
        ExaminedBatch{{}, audit::Examiner(job.reader()), {}}, ProgressBar(/*results=*/""),
        [](ExaminedBatch& batch) {
          batch.examinations.clear();
          for (std::size_t at = 0; at < batch.reports.size(); ++at) {
            const Report& report = batch.reports[at];
            batch.examinations.push_back(batch.examiner.examine(
                report, std::nullopt, batch.predictions[at], {.label = parse_label(report.label)}));
          }
        },
        [&](ExaminedBatch& batch) {
          for (std::size_t at = 0; at < batch.reports.size(); ++at) {
            source.add(batch.reports[at], std::move(batch.examinations[at]));
          }
        });
    source.finish();
    return source;
  }

  // Each entry is audited twice, for its place and for its row: keeping the rows would take
  // more memory than the files.
  audit::Summary write_rows(const audit::Ledger& ledger, const audit::CodeTable& codes,
                            TableFormat format) const {
    const audit::Ranking ranking = ledger.rank(codes, all_, settings_.threads);
    TableWriter writer(settings_.output, format, audit::audit_columns());
    std::span<const std::size_t> rest = ranking.entries;
    run_pipeline(
        settings_.threads, RowsBatch{{}, writer.batch()},
        [&](RowsBatch& batch) {
          batch.entries = rest.first(std::min(rest.size(), entries_per_batch));
          rest = rest.subspan(batch.entries.size());
          return !batch.entries.empty();
        },
        [&](RowsBatch& batch, std::size_t) {
          for (const std::size_t entry : batch.entries) {
            add_audit_row(ledger.at(entry), ledger.audit(entry, codes), batch.rows);
          }
        },
        [&](RowsBatch& batch) { writer.append(batch.rows); });
    writer.finish();
    return ranking.summary;
  }

  ClassificationSettings settings_;
  std::string diagnoses_, encounters_, code_table_, summary_;
  std::string diagnoses_sheet_, encounters_sheet_;
  std::string edition_, setting_, date_order_, format_;
  DiagnosisColumns diagnosis_columns_;
  EncounterColumns encounter_columns_;
  bool all_ = false;
  bool print_table_ = false;
  std::vector<std::string> notes_;
};

}  // namespace

std::unique_ptr<Command> audit_command() { return std::make_unique<Audit>(); }

}  // namespace clotscan::cli
