#include "corpora/table/table_writer.h"

#include <filesystem>
#include <set>
#include <stdexcept>
#include <utility>

#include "corpora/error.h"
#include "corpora/shared_library.h"
#include "corpora/table/parquet.h"
#include "corpora/table/table_reader.h"

namespace clotscan {

TableFormat output_format(std::string_view flag, std::string_view path) {
  const std::string name =
      column_key(flag.empty() ? std::filesystem::path(path).extension().string() : flag);
  if (name == "csv") return TableFormat::csv;
  if (name == "tsv") return TableFormat::tsv;
  if (name == "jsonl" || name == "ndjson") return TableFormat::jsonl;
  if (name == "parquet" || name == "pq") return TableFormat::parquet;
  if (!flag.empty())
    throw UsageError("--format {} is not known; use csv, tsv, jsonl or parquet", flag);
  for (const std::string_view other : {"json", "xlsx", "xls", "gz", "zip"}) {
    if (name != other) continue;
    throw UsageError(
        "cannot write .{} files; end the name in .csv, .tsv, .jsonl or .parquet, or "
        "choose with --format",
        name);
  }
  return TableFormat::csv;
}

TableWriter::TableWriter(const std::string& path, TableFormat format, std::vector<Column> columns)
    : format_(format), columns_(std::move(columns)), file_(path) {
  std::set<std::string_view> names;
  std::vector<Column> as_text;
  for (const Column& column : columns_) {
    if (!names.insert(column.name).second) {
      throw UsageError("the output would have two columns called \"{}\"; leave one out",
                       column.name);
    }
    as_text.push_back({.name = column.name});
  }
  if (format == TableFormat::parquet) {
    const auto create = open_module("parquet").function<decltype(clotscan_new_parquet_sink)>(
        "clotscan_new_parquet_sink");
    parquet_.reset(create(columns_));
  } else if (format != TableFormat::jsonl) {
    RowBatch header(format, as_text);
    for (const Column& column : columns_) header.text(column.name);
    append(header);
  }
}

TableWriter::~TableWriter() = default;

RowBatch TableWriter::batch() const { return {format_, columns_}; }

void TableWriter::append(RowBatch& rows) {
  if (rows.column_ != 0) throw std::logic_error("a row lacks cells");
  if (parquet_) {
    file_.write(parquet_->append(rows.bytes_, rows.cell_ends_));
  } else {
    file_.write(rows.bytes_);
  }
  rows.bytes_.clear();
  rows.cell_ends_.clear();
}

void TableWriter::finish() {
  if (parquet_) file_.write(parquet_->finish());
  file_.commit();
}

}  // namespace clotscan
