// The rows that `audit` writes (see docs/audit.md).
#pragma once

#include <vector>

#include "corpora/table/row_batch.h"
#include "tools/audit/audit.h"

namespace clotscan::audit {

std::vector<Column> audit_columns();
void add_audit_row(const Case& known, const Audit& audit, RowBatch& rows);

}  // namespace clotscan::audit
