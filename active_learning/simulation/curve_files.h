// Learning curves as a table, and as the JSON of their page. Neither holds any report's text.
#pragma once

#include <string>
#include <vector>

#include "active_learning/simulation/curves.h"
#include "corpora/table/row_batch.h"

namespace clotscan::active {

std::vector<Column> curve_columns();
void add_rows(const Plan& plan, const Curves& curves, RowBatch& rows);

// tools/web/src/simulation/data.ts has its type.
std::string to_page_json(const Plan& plan, const Curves& curves);

}  // namespace clotscan::active
