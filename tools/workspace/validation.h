// The random sample that scores come from, and that no model is trained on.
#pragma once

#include "active_learning/stopping/validation_sample.h"
#include "tools/workspace/training_data.h"

namespace clotscan::workspace {

// What active::estimate needs. The sample is drawn from all reports, labelled or not.
struct ValidationSample {
  std::vector<KeyedLabel> labelled;  // Selection::labelled_sample, with its final labels.
  // Of every current report, by ascending key. A stratum is fixed when a report is first imported.
  std::vector<ReportKey> keys;
  std::vector<active::Stratum> strata;
};

// Passes over every report, but reads no text.
ValidationSample read_validation_sample(Workspace& workspace);

// Keeps the sample ahead of the labelling, within Settings::validation_share of the archive, and
// gives newly imported reports their places in it. next_report calls it. True if it drew.
bool extend_validation_sample(Workspace& workspace);

}  // namespace clotscan::workspace
