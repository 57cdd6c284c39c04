// Gives a statement the vessels and sides that its sentence, or the one before, names for it.
#pragma once

#include <span>

#include "nlp/grammar/sites.h"
#include "nlp/grammar/statement.h"

namespace clotscan::nlp {

struct Places {
  std::span<const Site> own;      // Those that its sentence ties to it.
  std::span<const Site> context;  // Those to fall back on.
  Side side = Side::none;         // Likewise.
};

// Appends one statement for each vessel, or a single one if no vessel is named.
void place_statement(Statement statement, const Places& places, Statements& statements);

}  // namespace clotscan::nlp
