// Brings files of reports into a workspace, and classifies them on the way.
#pragma once

#include "corpora/report_reader.h"
#include "corpora/times.h"
#include "tools/workspace/workspace.h"

namespace clotscan::workspace {

struct ImportOptions {
  ReportOptions reading;  // A label column is imported too, unless columns.label is "none".
  DateOrder date_order = DateOrder::unknown;
  std::size_t threads = 1;
  // Called one at a time, for the file at hand. An exception from it stops the import.
  std::function<void(std::size_t rows, const Progress& progress)> on_progress;
};

struct ImportSummary {
  std::size_t rows = 0;  // The sum of the next four.
  std::size_t added = 0;
  std::size_t new_versions = 0;
  std::size_t updated = 0;  // The same text, with another patient, time, label or the like.
  std::size_t unchanged = 0;
  std::size_t labels = 0;          // Taken from the files.
  std::size_t back_to_review = 0;  // New versions of labelled reports.
  std::vector<std::string> notes;  // What the user should know, such as IDs that are shared.
};

// All of `files` or nothing. Labelling goes on meanwhile, and the reports appear all at once.
// InputError for a wrong file; ConflictError while another import or an application runs.
ImportSummary import_reports(Workspace& workspace, Actor actor,
                             const std::vector<std::string>& files, const ImportOptions& options);

}  // namespace clotscan::workspace
