// Reports as the workspace holds them, one at a time.
#pragma once

#include <span>

#include "corpora/report.h"
#include "models/report_classifier.h"
#include "tools/workspace/label_history.h"

namespace clotscan::workspace {

// What the applied model, or else the reader, made of a report.
struct Classification {
  std::optional<Label> label;  // Unset when the text could not be read.
  std::optional<double> probability;
  std::string review_reason;
  nlp::Reading reading;

  // It must not outlive this.
  [[nodiscard]] models::Prediction prediction() const;
};

struct StoredReport {
  ReportKey key{};
  Report report;  // `time` is "2025-01-06[ 08:42[:10]]". `label` is the final label's name.
  std::int64_t version = 1;
  std::optional<ReportKey> previous;
  std::optional<ReportKey> next;  // Unset for the current version.
  bool withdrawn = false;         // By its source, in this version or a later one.
  Classification classification;
  Standing standing;
  // A blind reading is still due, and the viewer has given none. Show the text and the viewer's own
  // events, but no class, highlight or other person's label.
  bool blind = false;
  std::vector<Event> history;                          // Oldest first.
  std::optional<std::vector<nlp::Finding>> corrected;  // See corrected_findings.
  std::optional<Label> previous_label;                 // Of the last version that had one.
};

// Logs the view. NotFoundError if there is no such report.
StoredReport view_report(Workspace& workspace, Actor viewer, ReportKey key);

// A line of a list. Where `blind` is set, `predicted` to `standing` are left empty.
struct ReportSummary {
  ReportKey key{};
  std::string id;
  std::string patient_id;
  std::string encounter_id;
  std::string time;
  std::string modality;
  std::string excerpt;  // The sentence that decided, else the text's start; up to 300 bytes.
  bool blind = false;
  std::optional<Label> predicted;
  std::optional<double> probability;
  std::string review_reason;
  Standing standing;
};

// In the order of `keys`, for lists that are made elsewhere, such as similar reports. Logs them.
std::vector<ReportSummary> summarize(Workspace& workspace, Actor viewer,
                                     std::span<const ReportKey> keys);

}  // namespace clotscan::workspace
