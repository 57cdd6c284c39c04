// The totals of an audit: how much of the VTE that imaging shows has a code.
#pragma once

#include <array>
#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <string_view>

#include "models/metrics/estimate.h"
#include "tools/audit/audit.h"

namespace clotscan::audit {

// In each proportion, the trials are the encounters that have positive imaging and any codes, and
// the hits those that are `coded` or `mismatch`. metrics::wilson() gives its interval.
struct Summary {
  std::array<std::uint64_t, all_statuses.size()> statuses{};
  metrics::Proportion capture;
  // The key is "unknown" where a report gives no modality or time.
  std::map<std::string, metrics::Proportion> by_class, by_modality, by_month;

  void add(const Audit& audit);
  // Adds `count` encounters that are alike. `month` is "2025-01", or empty.
  void add(Status status, std::optional<Label> label, std::string_view modality,
           std::string_view month, std::uint64_t count);

  [[nodiscard]] std::uint64_t count(Status status) const {
    return statuses[static_cast<std::size_t>(status)];
  }
  // The capture if every `no_code_data` encounter has no code.
  [[nodiscard]] metrics::Proportion lowest_capture() const;
};

// "2025-01", or empty.
std::string month_of(const std::optional<Time>& time);

std::string summary_text(const Summary& summary);
// {"statuses": {"missed": 200, ...}, "capture": RATE, "lowest_capture": RATE, "by_class": [...],
// "by_modality": [...], "by_month": [...]}. RATE is {"coded", "positive", "rate", "low", "high"},
// the last three null without positives, and the lists hold RATEs with a "name".
std::string summary_json(const Summary& summary);

}  // namespace clotscan::audit
