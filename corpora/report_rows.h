// Makes reports from the rows of one table: one from each row, or one from several numbered rows.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <unordered_set>
#include <vector>

#include "corpora/report_layout.h"
#include "corpora/report_reader.h"

namespace clotscan {

class ReportRows {
 public:
  // Where the table has no IDs, a report's is `id_prefix` and its row number.
  ReportRows(const std::string& path, const ReportOptions& options, std::string id_prefix);

  // False at the end.
  bool next(Report& report);
  // For a feed.
  void rewind() {
    table_.rewind();
    rows_ = 0;
    ended_ = false;
  }

  [[nodiscard]] const TableReader& table() const { return table_; }
  [[nodiscard]] const ReportLayout& layout() const { return layout_; }

 private:
  struct Line {
    std::int64_t number;
    std::size_t first_cell;  // In line_cells_.
  };

  bool advance();
  void read_fields(Report& report) const;
  [[nodiscard]] std::optional<std::int64_t> line_number() const;
  void gather_lines(Report& report);
  void merge_fields(Report& report) const;
  void check_lines(const Report& report);
  void join_lines(Report& report);
  [[noreturn]] void refuse_lines(std::string_view fault, std::string_view remedy) const;

  TableReader table_;
  ReportLayout layout_;
  std::string id_prefix_;
  std::optional<std::size_t> id_column_;
  bool line_was_named_;  // The user vouches for what the line column means.
  std::size_t rows_ = 0;
  bool row_waits_ = false;  // The table's current row belongs to the next report.
  bool ended_ = false;
  std::vector<std::string_view> text_cells_;

  // The report that is being gathered.
  std::vector<Line> lines_;
  std::vector<std::string> line_cells_;
  std::vector<std::string> joined_cells_;
  // What the line column has shown so far.
  std::unordered_set<std::size_t> id_hashes_;
  std::int64_t last_line_ = 0;
  bool counts_up_ = true;  // Every report has started at 1 or gone on from the one before.
  bool saw_joined_ = false;
  bool saw_fragment_ = false;
};

}  // namespace clotscan
