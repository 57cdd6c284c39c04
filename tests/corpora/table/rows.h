// A whole table as strings, with its header as the first row.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "corpora/table/table_reader.h"

namespace clotscan::test {

using Rows = std::vector<std::vector<std::string>>;

inline Rows read_rows(const std::filesystem::path& path,
                      const TableOptions& options = {.needed = {"text", "note"},
                                                     .wanted = {"id"}}) {
  TableReader table(path, options);
  Rows rows{table.columns()};
  while (table.next()) rows.emplace_back(table.row().begin(), table.row().end());
  return rows;
}

}  // namespace clotscan::test
