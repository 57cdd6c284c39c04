// What the readers of encounters, diagnoses, measurements and drug orders share: columns that are
// found by their usual names, and dates whose order the rest of the table settles.
#pragma once

#include <cstddef>
#include <deque>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "corpora/table/column_search.h"
#include "corpora/times.h"

namespace clotscan {

struct ClinicalOptions {
  std::string encoding;                       // --encoding
  std::string sheet;                          // --sheet
  DateOrder date_order = DateOrder::unknown;  // --date-order
  // What the user calls these columns in the reports. They are tried before the usual names.
  std::string encounter_alias;
  std::string patient_alias;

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
  [[nodiscard]] const TableReader& reader() const { return reader_; }
  [[nodiscard]] ColumnIndex find(const SoughtColumn& column) const;
  // `what` is for the message: "no code column among ...".
  [[nodiscard]] std::size_t require(const SoughtColumn& column, std::string_view what) const;
  // The same two for a column that time() will read. Call them before next().
  ColumnIndex find_times(const SoughtColumn& column);
  std::size_t require_times(const SoughtColumn& column, std::string_view what);

  // False at the end. While the order of dates is open, up to 256 MiB of rows are read ahead.
  bool next();
  // Without surrounding spaces, and empty for NA, NULL and their like. Valid until next().
  [[nodiscard]] std::string_view cell(ColumnIndex column) const;
  // As plain_id() leaves it. An InputError with the place if a spreadsheet has rounded it.
  [[nodiscard]] std::string_view id(ColumnIndex column) const;
  // Unset for an empty cell. An InputError with the place for one that is no date.
  [[nodiscard]] std::optional<Time> time(ColumnIndex column) const;
  // "stays.csv, row 12"
  [[nodiscard]] std::string place() const;

 private:
  struct TimesColumn {
    std::size_t column;
    std::string flag;
  };
  struct HeldRow {
    std::vector<std::string> cells;
    std::string place;
  };

  bool advance();
  void read_ahead();

  TableReader reader_;
  std::vector<TimesColumn> time_columns_;
  TimeColumn times_;
  std::deque<HeldRow> held_;  // If there are any, the first is the current row.
  bool ended_ = false;
};

}  // namespace clotscan
