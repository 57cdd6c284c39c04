// Reads what a model is to predict: an event, an amount, or the improvement between two scores.
#pragma once

#include <string>
#include <vector>

#include "models/risk/reading/training_table.h"

namespace clotscan::risk {

struct Target {
  std::string name;
  std::vector<double> values;  // One for each row; NaN if the row is excluded.
  std::vector<Exclusion> excluded;
  const TextColumn* column = nullptr;           // Unless it is worked out from the scores.
  const TextColumn* discharge_score = nullptr;  // If an amount's table has one.
  std::vector<std::string> notes;
};

Target read_target(const TextTable& table, Outcome outcome, const ColumnChoices& choices);

}  // namespace clotscan::risk
