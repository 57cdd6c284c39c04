// The way from stays with outcomes to the jobs of training, wherever the records come from.
#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "models/risk/training.h"
#include "models/risk/warning/training_table.h"

namespace clotscan::risk::warning {

// For 12 and 24 hours ahead, or `only` for one of them.
std::vector<Samples> before_onsets(std::span<const Stay> stays, std::optional<int> only,
                                   std::uint64_t seed);

// An indented line for each reason, each after a line break.
std::string exclusion_lines(std::span<const Exclusion> excluded);

struct TrainingSet {
  std::unique_ptr<Charts> charts;
  std::string drug_rules;             // The content of the file.
  std::vector<TrainingTable> tables;  // One for each horizon.
  std::vector<std::string> notes;

  // `add_measurements` fills and finishes the charts, which keep only what the samples can use.
  void make_tables(std::vector<Samples> all, const TableSettings& settings,
                   const std::function<void()>& add_measurements);
  // "12h: 80 stay(s), 3 with the event", and a line for each reason to exclude others.
  [[nodiscard]] std::string account() const;
  // Whether any horizon has enough stays of both kinds.
  [[nodiscard]] bool can_train() const;
};

// A horizon with too few stays is skipped, with a note. If all are, an InputError gives the
// account.
Plan plan_of(TrainingSet set);

}  // namespace clotscan::risk::warning
