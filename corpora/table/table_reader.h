// Streams any table that users bring as rows of named UTF-8 cells (see docs/formats.md).
#pragma once

#include <cstddef>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "corpora/progress.h"

namespace clotscan {

class RowSource;

inline constexpr std::size_t max_row_bytes = std::size_t{64} << 20;
inline constexpr std::size_t max_columns = 16'384;

struct TableOptions {
  std::string encoding;  // Any ICU name. Empty: UTF-8. A byte order mark overrides it.
  std::string sheet;     // Of a workbook. Empty: the one sheet that has a needed column.
  // The column names that tell the header from a title above it.
  std::vector<std::string> needed;  // The caller cannot work without one of these,
  std::vector<std::string> wanted;  // and uses these if they are there.
  std::string time_zone;            // The hospital's, for the times of a feed.
};

// What two spellings of one column name share: "Report ID" and "report_id" give "reportid".
std::string column_key(std::string_view name);

// Every fault of the input is an InputError that names its place.
class TableReader {
 public:
  // `path` is a file, a folder of .txt files, or "-" for standard input. Text files give the
  // columns report_id and text. For a hospital's feed, see corpora/feeds/feed_table.h.
  explicit TableReader(const std::string& path, const TableOptions& options = {});
  TableReader(TableReader&&) noexcept;
  TableReader& operator=(TableReader&&) noexcept;
  ~TableReader();

  // The path, or "standard input".
  [[nodiscard]] const std::string& name() const;
  [[nodiscard]] const std::vector<std::string>& columns() const;
  // The column of this name in any case and spacing. Two such columns are an error.
  [[nodiscard]] std::optional<std::size_t> find(std::string_view column) const;
  // "[id, body]", to follow "no such column among". It shows nothing that looks like data, because
  // a file without a header starts with a patient's row.
  [[nodiscard]] std::string listed_columns() const;

  // Moves to the next row that is not empty. False at the end.
  bool next();
  // One cell for each column, valid until next(). A null or missing cell is empty.
  [[nodiscard]] std::span<const std::string_view> row() const { return row_; }
  // Where the row is, for messages: "reports.csv, row 12".
  [[nodiscard]] std::string place() const;

  // Whether it is HL7 or FHIR. Only a feed can go back to its first row.
  [[nodiscard]] bool is_feed() const;
  void rewind();

  [[nodiscard]] Progress progress() const;
  // What the user should know about how the input is read, such as files that were left out.
  [[nodiscard]] const std::vector<std::string>& notes() const;

 private:
  std::unique_ptr<RowSource> source_;
  std::vector<std::string> keys_;
  std::vector<std::string_view> row_;
};

}  // namespace clotscan
