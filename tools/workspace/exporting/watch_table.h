// The watch list as a table. docs/watch-list.md lists the columns.
#pragma once

#include "tools/workspace/exporting/table_file.h"
#include "tools/workspace/watch_list.h"

namespace clotscan::workspace {

std::vector<Column> watch_columns();
void add_watch_row(const WatchRow& row, const FeedState& feed, RowBatch& cells);

}  // namespace clotscan::workspace
