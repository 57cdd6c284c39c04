// The reports and labels that models learn from.
#pragma once

#include <span>

#include "corpora/label.h"
#include "corpora/report.h"
#include "tools/workspace/workspace.h"

namespace clotscan::workspace {

// Each grows whenever its part changes. Cheap enough to ask every second.
struct Revision {
  std::int64_t reports = 0;  // Or the lexicons that they are read with.
  std::int64_t labels = 0;
  std::int64_t validation = 0;

  bool operator==(const Revision&) const = default;
};

Revision read_revision(Workspace& workspace);

enum class Selection : std::uint8_t {
  all,
  labelled,
  training,           // All but those held out.
  labelled_training,  // Of those, the ones with a final label.
  labelled_sample,    // The validation sample, as far as it has been labelled in order.
};

// Current versions, by ascending key.
std::vector<ReportKey> select_reports(Workspace& workspace, Selection selection);

// As ReportReader::has: any_report_has(workspace, &Report::patient_id).
bool any_report_has(Workspace& workspace, std::string Report::* field);

// Passes the reports of `keys` in batches, so that an archive need not be in memory. Their texts
// never change, which makes this an active::ReportSource. Report::label is the final label.
void visit_reports(Workspace& workspace, std::span<const ReportKey> keys,
                   const std::function<void(std::span<const Report>)>& visitor);

struct KeyedLabel {
  ReportKey key{};
  Label label = Label::no_vte;
};

// What changes from one round of training to the next, without any text.
struct TrainingLabels {
  std::vector<KeyedLabel> labels;  // Oldest first. None of them is held out.
  // The validation sample and every report with the same words: never learn from or offer these.
  std::vector<ReportKey> held_out;
  std::vector<ReportKey> skipped;  // By someone, and still unlabelled.
};

TrainingLabels read_training_labels(Workspace& workspace);

}  // namespace clotscan::workspace
