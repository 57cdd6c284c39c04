// Reads the columns that a model needs from a user's table, in the units that it learnt them in.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "corpora/matrix.h"
#include "models/risk/predictor.h"
#include "models/risk/reading/text_table.h"

namespace clotscan::risk {

struct ScoringTable {
  Matrix rows = Matrix::dense(0);      // With a column for each input.
  std::vector<std::string> row_notes;  // For each row: the cells that were treated as missing.
  std::vector<std::string> notes;      // The same by column.
};

// A column that is absent, unreadable or on another scale than in training is an InputError.
ScoringTable make_scoring_table(const TextTable& table, std::span<const Input> inputs);

}  // namespace clotscan::risk
