// What the readers of encounters, diagnoses, measurements and drug orders share: columns that are
// found by their usual names, and dates whose order the rest of the table settles.
#pragma once

#include <array>
#include <cstddef>
#include <deque>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "corpora/table/column_search.h"
#include "corpora/times.h"

namespace clotscan {

class DivisibleSource;

struct ClinicalOptions {
  std::string encoding;                       // --encoding
  std::string sheet;                          // --sheet
  DateOrder date_order = DateOrder::unknown;  // --date-order
  // What the user calls these columns in the reports. They are tried before the usual names.
  std::string encounter_alias;
  std::string patient_alias;
  std::string time_zone;  // --time-zone

  // For SoughtColumn::names.
  [[nodiscard]] std::string encounter_names() const;
  [[nodiscard]] std::string patient_names() const;
};

// A column's position. Unset where the table lacks it, and its cells are then empty.
using ColumnIndex = std::optional<std::size_t>;

class ClinicalTable {
 public:
  // The columns tell the header from a title above it. The caller cannot work without one of
  // `needed`, and uses `wanted` if they are there.
  ClinicalTable(const std::string& path, const ClinicalOptions& options,
                std::span<const SoughtColumn> needed, std::span<const SoughtColumn> wanted);

  // For the name, columns, progress and notes. Its row may be ahead of this table's.
  [[nodiscard]] const TableReader& reader() const { return *reader_; }
  [[nodiscard]] ColumnIndex find(const SoughtColumn& column) const;
  // `what` is for the message: "no code column among ...".
  [[nodiscard]] std::size_t require(const SoughtColumn& column, std::string_view what) const;
  // The same two for a column that time() will read. Call them before next().
  ColumnIndex find_times(const SoughtColumn& column);
  std::size_t require_times(const SoughtColumn& column, std::string_view what);

  // False at the end. While the order of dates is open, up to 256 MiB of rows are read ahead.
  bool next();
  // Without surrounding spaces, and empty for NA, NULL and their like. Valid until next().
  [[nodiscard]] std::string_view cell(const ColumnIndex& column) const {
    if (!column) return {};
    const std::string_view text = row_[*column];
    const bool is_plain = !text.empty() && !doubtful_starts[static_cast<unsigned char>(text[0])] &&
                          static_cast<unsigned char>(text.back()) > ' ';
    return is_plain ? text : cleaned(text);
  }
  // As the table has it.
  [[nodiscard]] std::string_view written(std::size_t column) const { return row_[column]; }
  // As plain_id() leaves it. An InputError with the place if a spreadsheet has rounded it.
  [[nodiscard]] std::string_view id(ColumnIndex column) const;
  // Unset for an empty cell. An InputError with the place for one that is no date.
  [[nodiscard]] std::optional<Time> time(ColumnIndex column) const;
  // "stays.csv, row 12"
  [[nodiscard]] std::string place() const;

  // To read on several threads, each takes a copy of a table that has read no row, and gives it
  // blocks from this. Null for a pipe, and for a table that is not delimited text.
  [[nodiscard]] std::unique_ptr<DivisibleSource> reopen_divisible() const;
  // Makes next() give these rows. It cannot read ahead, so it takes `dates` unless that is null.
  void read_part(RowSource& rows, const TimeColumn* dates);
  // Whether the rows so far have settled the order of dates, or need it.
  [[nodiscard]] bool has_met_date_order() const;
  // Passes over rows until they have, and gives what the dates show.
  const TimeColumn& settle_date_order();

 private:
  struct TimesColumn {
    std::size_t column;
    std::string flag;
  };
  struct HeldRow {
    std::vector<std::string> cells;
    std::string place;
  };

  // The first bytes of the cells that cleaned() may change.
  static const std::array<bool, 256> doubtful_starts;

  static std::string_view cleaned(std::string_view text);
  bool advance();
  void read_ahead();

  std::string path_;
  TableOptions options_;
  std::shared_ptr<TableReader> reader_;
  RowSource* part_ = nullptr;  // If set, the rows come from it.
  std::span<const std::string_view> row_;
  std::vector<std::string_view> cells_;  // Of a row that is held or from a part.
  std::vector<TimesColumn> time_columns_;
  TimeColumn times_;
  std::deque<HeldRow> held_;  // If there are any, the first is the current row.
  bool ended_ = false;
};

}  // namespace clotscan
