// Rows of output, encoded for their format by whichever thread makes them.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace clotscan {

enum class TableFormat : std::uint8_t { csv, tsv, jsonl, parquet };

enum class ColumnType : std::uint8_t { text, boolean, integer, real, json };

struct Column {
  std::string name;
  ColumnType type = ColumnType::text;
};

// Add one cell for each column in turn, with the call of the column's type or null(). A row ends
// with its last cell. Get one from TableWriter::batch(), or copy one; a batch is for one thread.
class RowBatch {
 public:
  RowBatch& text(std::string_view value);  // UTF-8. Empty is null.
  RowBatch& boolean(bool value);
  RowBatch& integer(std::int64_t value);
  RowBatch& real(double value);            // NaN and infinities are null.
  RowBatch& json(std::string_view value);  // Valid JSON on one line. Empty is null.
  RowBatch& null();

 private:
  friend class TableWriter;
  RowBatch(TableFormat format, const std::vector<Column>& columns);

  RowBatch& string(ColumnType type, std::string_view value);
  RowBatch& literal(ColumnType type, std::string_view spelling);
  void begin_cell(ColumnType type);
  RowBatch& end_cell();

  TableFormat format_;
  std::vector<ColumnType> types_;
  std::vector<std::string> prefixes_;  // What comes before each column's cell.
  std::size_t column_ = 0;
  std::string bytes_;
  std::vector<std::size_t> cell_ends_;  // In bytes_. For Parquet only.
};

// Appends UTF-8 `text` as a JSON string with its quotes, for building a json cell.
void append_json_string(std::string& out, std::string_view text);

inline std::string json_string(std::string_view text) {
  std::string json;
  append_json_string(json, text);
  return json;
}

}  // namespace clotscan
