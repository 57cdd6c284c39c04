// Turns batches of rows into a Parquet file.
#pragma once

#include <cstddef>
#include <memory>
#include <span>
#include <string_view>
#include <vector>

#include "corpora/output_file.h"
#include "corpora/table/row_batch.h"

namespace clotscan {

class ParquetSink {
 public:
  ParquetSink(OutputFile& file, const std::vector<Column>& columns);
  ~ParquetSink();

  // The cells lie row after row in `bytes`, numbers in their machine form. An empty cell is null.
  void append(std::string_view bytes, std::span<const std::size_t> cell_ends);
  void finish();

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace clotscan
