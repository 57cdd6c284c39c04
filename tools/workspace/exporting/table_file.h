// The file that an export writes, and the tables that can go into it.
#pragma once

#include "corpora/table/table_writer.h"
#include "tools/workspace/export.h"
#include "tools/workspace/storage/database.h"

namespace clotscan::workspace {

class TableFile {
 public:
  // Invented rows say so in a first column, which stays with them when the file is renamed.
  TableFile(std::string path, TableFormat format, bool invented)
      : path_(std::move(path)), format_(format), invented_(invented) {}

  void start(std::vector<Column> columns) {
    if (invented_) columns.insert(columns.begin(), {"invented", ColumnType::boolean});
    batch_ = writer_.emplace(path_, format_, std::move(columns)).batch();
  }

  // Add the cells of one row to what this returns.
  RowBatch& row() {
    if (++rows_ % 256 == 0) writer_->append(*batch_);
    return invented_ ? batch_->boolean(true) : *batch_;
  }

  void finish() {
    writer_->append(*batch_);
    writer_->finish();
  }

  [[nodiscard]] std::size_t rows() const { return rows_; }

 private:
  std::string path_;
  TableFormat format_;
  bool invented_;
  std::optional<TableWriter> writer_;
  std::optional<RowBatch> batch_;
  std::size_t rows_ = 0;
};

// For classes, labels and predictions.
void write_reports(Workspace& workspace, const ExportOptions& options, TableFile& file);
void write_findings(Workspace& workspace, const ExportOptions& options, TableFile& file);
void write_cases(Workspace& workspace, const ExportOptions& options, TableFile& file);
void write_history(Database& database, const ExportOptions& options, TableFile& file);
void write_log_lines(Database& database, TableFile& file);

}  // namespace clotscan::workspace
