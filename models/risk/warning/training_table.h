// Makes the table that the risk pipeline trains an early-warning model on.
#pragma once

#include <cstddef>
#include <span>
#include <string>

#include "models/risk/warning/hourly_features.h"
#include "models/risk/warning/prediction_times.h"

namespace clotscan::risk::warning {

struct TableSettings {
  std::string source;  // For messages.
  std::string target = "dvt";
  int carry_hours = 24;
  // A drug that dates the onset cannot come before it in a stay with the event, so as a feature
  // it would give the answer away.
  bool without_study_drugs = false;
  std::size_t threads = 1;
};

struct TrainingTable {
  Samples samples;  // One for each row.
  Layout layout;
  FeatureTable table;  // Without targets if the stays have no outcomes.

  [[nodiscard]] std::size_t events() const;
};

// The signals are chosen by how many stays have them, without a look at the outcome. A stay with no
// recent measurement is excluded.
TrainingTable training_table(const Charts& charts, Samples samples, const TableSettings& settings);

// Writes the tables' rows as one file, in the format that the name's ending says.
void write_features(const Charts& charts, std::span<const TrainingTable> tables,
                    const std::string& path, std::size_t threads);

}  // namespace clotscan::risk::warning
