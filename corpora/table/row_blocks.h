// Cuts a table into blocks of whole rows, which several threads can then split into cells.
#pragma once

#include <cstddef>
#include <exception>
#include <memory>
#include <string>

#include "corpora/table/row_source.h"

namespace clotscan {

struct RowBlock {
  std::string text;
  std::size_t rows_before = 0;
  std::size_t first_line = 0;
  std::size_t first_width = 0;  // Of the table's first row of data.
  std::exception_ptr fault;     // What kept the row after these from being read.
  Progress progress;
};

class DivisibleSource : public RowSource {
 public:
  // Moves the next rows into `block`. False at the end, and after a block with a fault.
  virtual bool cut(RowBlock& block) = 0;
  // The rows, places and errors that next() would have given. All cells stay valid as long as the
  // result and the block do. Any thread may call it, even during cut().
  [[nodiscard]] virtual std::unique_ptr<RowSource> rows_of(const RowBlock& block) const = 0;
};

// Null unless `path` is a regular file of delimited text.
std::unique_ptr<DivisibleSource> open_divisible(const std::string& path,
                                                const TableOptions& options);

}  // namespace clotscan
