// What the module that links Arrow offers. Arrow brings over a hundred libraries with it, which
// would take most of the program's time to start.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "corpora/table/row_batch.h"
#include "corpora/table/row_source.h"

namespace clotscan {

struct ParquetInput {
  std::string name;  // For messages.
  std::string path;
  std::uint64_t size = 0;
  std::function<bool(std::string_view column)> is_sought;
};

// Turns batches of rows into the bytes of a Parquet file. Each call returns the next of those
// bytes, so that a full disk is never thrown through the library.
class ParquetSink {
 public:
  virtual ~ParquetSink() = default;

  // The cells lie row after row in `bytes`, numbers in their machine form. An empty cell is null.
  virtual std::string append(std::string_view bytes, std::span<const std::size_t> cell_ends) = 0;
  virtual std::string finish() = 0;
};

// The caller owns what these return.
extern "C" RowSource* clotscan_new_parquet_source(const ParquetInput& input);
extern "C" ParquetSink* clotscan_new_parquet_sink(const std::vector<Column>& columns);

}  // namespace clotscan
