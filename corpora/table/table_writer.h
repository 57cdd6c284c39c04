// Writes a table as CSV, TSV, JSON Lines or Parquet, whole or not at all.
#pragma once

#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "corpora/output_file.h"
#include "corpora/table/row_batch.h"

namespace clotscan {

class ParquetSink;

// The format that --format names or, where `flag` is empty, the extension of `path`; else CSV.
// An unknown flag, or an extension that promises another format (.xlsx), is a UsageError.
TableFormat output_format(std::string_view flag, std::string_view path);

class TableWriter {
 public:
  // `path` may be "-" for standard output. Two columns of one name are a UsageError.
  TableWriter(const std::string& path, TableFormat format, std::vector<Column> columns);
  ~TableWriter();

  // An empty batch for this table. Any thread may call it.
  [[nodiscard]] RowBatch batch() const;
  // Writes the rows and empties the batch, which keeps its memory. One thread at a time.
  void append(RowBatch& rows);
  // Makes the file appear. Without this call, nothing is left behind.
  void finish();

 private:
  TableFormat format_;
  std::vector<Column> columns_;
  OutputFile file_;
  std::unique_ptr<ParquetSink> parquet_;
};

}  // namespace clotscan
