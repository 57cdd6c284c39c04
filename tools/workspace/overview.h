// The figures of the overview: a workspace's rates, its audit, and what waits for review.
#pragma once

#include "tools/surveillance/rates.h"
#include "tools/workspace/workspace.h"

namespace clotscan::workspace {

// From the first month with a report or an admission to the last, unless `selection` says
// otherwise. It reads what has been derived: see derive().
surveillance::Rates measure_rates(Workspace& workspace, surveillance::Selection selection);

// Each is of the whole workspace, and is the length of a list that the viewer can open.
struct Waiting {
  std::size_t doubted = 0;  // Reports that the classifier is unsure of, or could not read.
  std::size_t flagged = 0;
  std::size_t disputed = 0;
  std::size_t audit_cases = 0;
  std::size_t unjoined = 0;  // Reports that belong to no encounter.
  std::size_t doubted_episodes = 0;
  std::size_t unplaced_episodes = 0;
};

// What a selection can name.
struct Choices {
  surveillance::Month first_month;
  surveillance::Month last_month;
  std::vector<std::string> wards;
};

Choices read_choices(Workspace& workspace);

// Whether there is an inpatient admission to count rates by.
bool has_admissions(Workspace& workspace);

struct Overview {
  surveillance::Rates rates;
  surveillance::EpisodeSettings settings;
  Choices choices;
  bool has_admissions = false;
  metrics::Proportion audit_capture;  // Of the whole workspace, as in AuditTotals.
  Waiting waiting;
  std::size_t pending = 0;  // Changes that it does not reflect yet.
};

// Unless `selection` says otherwise, of the latest 24 months that have reports.
Overview read_overview(Workspace& workspace, Actor viewer, surveillance::Selection selection);

}  // namespace clotscan::workspace
