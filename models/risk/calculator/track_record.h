// What a risk model was trained on, and how it scored.
#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "models/metrics/estimate.h"
#include "models/risk/assessment.h"

namespace clotscan::risk {

struct TestScore {
  std::string key;  // As in `risk train --json`.
  metrics::Estimate estimate;
};

// Counts, scores and sentences: no row's value.
struct TrackRecord {
  std::string table;
  Cohort training;
  Cohort test;
  std::string threshold_rule;
  std::vector<TestScore> scores;  // Those that the test rows define.
  std::vector<std::string> notes;
};

// From ModelPart::summary. An InputError that gives `source` if it is not one.
TrackRecord read_track_record(const std::string& summary, const std::string& source);

}  // namespace clotscan::risk
