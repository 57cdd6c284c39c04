// Makes a table to train on from one that a user saved, with an account of all that it set aside.
#pragma once

#include <string>
#include <vector>

#include "models/risk/feature_table.h"
#include "models/risk/reading/text_table.h"
#include "models/risk/recipe.h"

namespace clotscan::risk {

// Columns by name. Messages name the options given here.
struct ColumnChoices {
  std::string target;                   // --target. Empty for an amount: the improvement in scores.
  std::string positive;                 // --positive: the target's value for an event.
  std::string first_score;              // --day1-score
  std::string discharge_score;          // --discharge-score
  std::string patient;                  // --id. Empty: found by its usual names.
  std::string date;                     // --date: dates or years, for an amount.
  std::vector<std::string> dropped;     // --drop
  std::vector<std::string> kept;        // --keep: features, even if they look like IDs or answers.
  std::vector<std::string> categories;  // --category: codes, and not quantities.
};

// With the names that tell the header of such a table from a title above it.
TableOptions with_sought_names(TableOptions options, const ColumnChoices& choices);

// Every fault is an InputError that names its place and never shows a patient's value.
FeatureTable make_training_table(const TextTable& table, Outcome outcome,
                                 const ColumnChoices& choices);

}  // namespace clotscan::risk
