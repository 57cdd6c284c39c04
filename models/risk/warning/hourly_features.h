// The features of one stay at one moment, from nothing that was known only later.
#pragma once

#include <algorithm>
#include <cstddef>
#include <optional>
#include <span>
#include <vector>

#include "models/risk/feature_table.h"
#include "models/risk/warning/charts.h"

namespace clotscan::risk::warning {

inline constexpr int hours_seen = 3;

// A signal's columns are its hourly values, then their changes, and then a lab's flag.
inline constexpr std::size_t flag_column = hours_seen + hours_seen - 1;

// Completes the columns of a signal that is not fixed from its hourly values.
inline void fill_changes(std::span<float> columns) {
  for (std::size_t ago = 0; ago + 1 < hours_seen; ++ago) {
    columns[hours_seen + ago] = columns[ago] - columns[ago + 1];
  }
}

// With the same layout, any charts give the same columns.
struct Layout {
  int carry_hours = 24;  // How long a vital sign or a lab holds if it is not measured again.
  std::vector<Signal> signals;

  // How far before the moment of prediction a reading that is not fixed can matter.
  [[nodiscard]] Elapsed reach() const;
  // The columns of each signal in turn.
  [[nodiscard]] std::vector<FeatureInfo> features() const;
};

std::vector<FeatureInfo> features_of(const Signal& signal);

// How long a reading of this role holds.
Elapsed holds_for(Role role, int carry_hours);

// Calls `see(reading)` for each that was known by `at` and taken within `reach`, or is fixed,
// oldest first. Every feature comes through here.
void for_each_known(const Chart& chart, Elapsed at, Elapsed reach, auto see) {
  const auto first = std::ranges::upper_bound(chart.passing, at - reach, {}, &Reading::taken);
  const auto last = std::ranges::upper_bound(chart.passing, at, {}, &Reading::taken);
  for (const std::span<const Reading> readings : {std::span(chart.fixed), std::span(first, last)}) {
    for (const Reading& reading : readings) {
      if (reading.known <= at) see(reading);
    }
  }
}

// Immutable, so threads share one. The charts must be finished, and outlive it.
class HourlyFeatures {
 public:
  HourlyFeatures(const Charts& charts, const Layout& layout);

  [[nodiscard]] std::size_t width() const { return blank_.size(); }
  // Fills width() values. It gives the age of the latest measurement among them that is not
  // fixed: unset if there is none, and then the row says nothing of the patient's present state.
  std::optional<Elapsed> fill(std::size_t stay, Elapsed at, std::span<float> row) const;

 private:
  struct Slot {
    std::size_t column;
    Role role;
    Elapsed holds;
  };

  const Charts& charts_;
  Elapsed reach_;
  std::vector<std::optional<Slot>> slots_;  // By the charts' signals.
  std::vector<std::size_t> changing_;       // The first columns of signals that have changes.
  std::vector<float> blank_;
};

}  // namespace clotscan::risk::warning
