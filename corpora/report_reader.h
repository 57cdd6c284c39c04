// Reads reports from tables and text files, one input after another, in batches.
#pragma once

#include <memory>
#include <string>
#include <vector>

#include "corpora/progress.h"
#include "corpora/report.h"
#include "corpora/report_columns.h"

namespace clotscan {

class ReportHistory;

struct ReportOptions {
  ReportColumns columns;
  std::string encoding;      // --encoding
  std::string sheet;         // --sheet
  bool needs_label = false;  // An input without a label column is an error.
  std::string time_zone;     // --time-zone
  // Where an input is a feed, withdrawn reports come too, without a text, and every report has its
  // status as one more cell of Report::kept.
  bool with_status = false;
};

class ReportReader {
 public:
  // Checks the header of every input, so that a wrong one fails before any work is done.
  explicit ReportReader(std::vector<std::string> inputs, ReportOptions options = {});
  ~ReportReader();

  // Whether any input has a column for this field: has(&Report::patient_id).
  [[nodiscard]] bool has(std::string Report::* field) const;
  // Whether any input is HL7 or FHIR. A report that they send several times comes once, as it
  // stands after the last time (see corpora/feeds/current_reports.h).
  [[nodiscard]] bool has_feed() const;

  // Replaces `batch` with the next few hundred reports, reusing its memory. False at the end.
  bool read(std::vector<Report>& batch);
  // The same, with what a feed has sent of each. Other reports have an empty history.
  bool read(std::vector<Report>& batch, std::vector<ReportHistory>& histories);
  std::vector<Report> read_all();

  // Over all inputs. Call it from the thread that reads.
  [[nodiscard]] Progress progress() const;
  // Lines for standard error on how the inputs are read, such as columns that are joined.
  [[nodiscard]] const std::vector<std::string>& notes() const;

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace clotscan
