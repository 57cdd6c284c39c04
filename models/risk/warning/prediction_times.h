// Chooses the stays to learn from, and the moment at which each one is looked at.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "corpora/rng.h"
#include "models/risk/feature_table.h"
#include "models/risk/warning/charts.h"

namespace clotscan::risk::warning {

struct Sample {
  std::size_t stay;
  Elapsed at;
};

struct Samples {
  std::string name;  // "12h", or "from_24h" for a fixed hour.
  int horizon_hours = 0;
  std::vector<Sample> samples;  // By stay.
  std::vector<Exclusion> excluded;
  std::vector<std::string> notes;

  void exclude(std::string_view reason);
};

enum class OnsetRule : std::uint8_t {
  treatment,  // The first anticoagulant at a dose for VTE. A stay without one has no onset.
  study,      // The first heparin, enoxaparin, warfarin or aspirin. Without one there is no event.
};

// Gives an onset to each stay that has the event, from the orders in its chart.
void date_onsets_by_drugs(Charts& charts, OnsetRule rule);

// A stay with the event is looked at `horizon_hours` before its onset. One without it borrows the
// time since admission of such a stay, and must last as long, so that both kinds are looked at
// equally late. Short stays for which no time is left are excluded.
Samples before_onset(std::span<const Stay> stays, int horizon_hours, Rng rng);

// For an outcome without an onset: every stay that is still going on at that hour. A stay whose
// outcome is not known is taken too if no stay's is.
Samples at_fixed_hour(std::span<const Stay> stays, int hours);

// Has the charts keep only what these samples can use, when the features reach back `reach`.
void keep_for(std::span<const Samples> all, Elapsed reach, Charts& charts);

}  // namespace clotscan::risk::warning
