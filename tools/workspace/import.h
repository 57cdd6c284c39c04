// Brings files of reports and clinical tables into a workspace, and classifies the reports on the
// way.
#pragma once

#include "corpora/clinical/diagnosis_reader.h"
#include "corpora/clinical/drug_reader.h"
#include "corpora/clinical/encounter_reader.h"
#include "corpora/clinical/measurement_reader.h"
#include "corpora/report_reader.h"
#include "corpora/times.h"
#include "tools/workspace/code_settings.h"
#include "tools/workspace/derive.h"
#include "tools/workspace/file_kind.h"

namespace clotscan::workspace {

struct ImportOptions {
  // A label column is imported too, unless columns.label is "none". A time zone becomes the
  // workspace's, if the import succeeds.
  ReportOptions reading;
  DateOrder date_order = DateOrder::unknown;
  std::size_t threads = 1;
  // Called one at a time, for the file at hand. An exception from it stops the import.
  std::function<void(std::size_t rows, const Progress& progress)> on_progress;
  DeriveProgress on_deriving;  // Once the import is saved.

  std::optional<FileKind> kind;  // Unset: as each file's columns show.
  EncounterColumns encounter_columns;
  DiagnosisColumns diagnosis_columns;
  MeasurementColumns measurement_columns;
  DrugColumns drug_columns;
  std::vector<std::string> items;  // Files for read_items().
  // The files hold the whole list of each encounter that they name, so a code that they leave out
  // is removed. Otherwise it is kept, and counted.
  bool replace_codes = false;
  std::optional<CodeSettings> codes;  // These become the workspace's, if the import succeeds.

  [[nodiscard]] ClinicalOptions clinical() const {
    return {.encoding = reading.encoding,
            .sheet = reading.sheet,
            .date_order = date_order,
            .time_zone = reading.time_zone};
  }
};

// How the rows of a clinical table compare with what was known.
struct Tally {
  std::size_t added = 0;
  std::size_t updated = 0;
  std::size_t unchanged = 0;

  void count(bool is_known, bool differs) { ++(!is_known ? added : differs ? updated : unchanged); }
  [[nodiscard]] std::size_t total() const { return added + updated + unchanged; }
  bool operator==(const Tally&) const = default;
};

struct ImportSummary {
  std::size_t rows = 0;  // Of reports: the sum of the next five.
  std::size_t added = 0;
  std::size_t new_versions = 0;
  std::size_t updated = 0;  // The same text, with another patient, time, label or the like.
  std::size_t unchanged = 0;
  std::size_t withdrawn = 0;       // By a feed, whether the workspace had them or not.
  std::size_t labels = 0;          // Taken from the files.
  std::size_t back_to_review = 0;  // New versions of labelled reports.
  Tally encounters;
  Tally code_lists;  // One for each encounter.
  Tally measurements;
  Tally drug_orders;
  std::size_t measurements_withdrawn = 0;
  std::size_t codes_removed = 0;
  std::size_t codes_kept = 0;      // See ImportOptions::replace_codes.
  std::vector<std::string> notes;  // What the user should know, such as IDs that are shared.
};

FileKind kind_of(const std::string& path, const ImportOptions& options);
// InputError unless the header has what the readers of `kind` need. Reports are not checked.
void check_clinical_columns(const std::string& path, FileKind kind, const ImportOptions& options);

// All of `files` or nothing. Labelling goes on meanwhile, and the rows appear all at once.
// InputError for a wrong file; ConflictError while another import or an application runs.
ImportSummary import_files(Workspace& workspace, Actor actor, const std::vector<std::string>& files,
                           const ImportOptions& options);

}  // namespace clotscan::workspace
