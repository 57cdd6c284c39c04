// How well two readers of one report agree, and the reports on which they do not.
#pragma once

#include "models/metrics/confusion_matrix.h"
#include "models/metrics/estimate.h"
#include "tools/workspace/reports.h"

namespace clotscan::workspace {

// Over blind second readings alone, and the labels as they stood when the second was saved: what is
// changed once the other's answer can be seen says nothing about agreement.
struct Agreement {
  metrics::ConfusionMatrix matrix;  // The first reading against the second.
  metrics::Score kappa;
  std::size_t disputed = 0;
};

Agreement measure_agreement(Workspace& workspace);

struct Dispute {
  ReportSummary report;
  std::vector<Event> readings;
};

// In the order of import. Saving with Action::adjudicate settles one.
Page<Dispute> list_disputes(Workspace& workspace, Actor viewer, Paging paging);

}  // namespace clotscan::workspace
