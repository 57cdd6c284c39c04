// A table of patients as it was written, held by column: a column's meaning shows only as a whole.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "corpora/table/table_reader.h"
#include "models/risk/reading/cells.h"

namespace clotscan::risk {

class TextColumn {
 public:
  explicit TextColumn(std::string heading) : name(std::move(heading)) {}

  void add(std::string_view cell) {
    bytes_ += cell;
    starts_.push_back(bytes_.size());
  }
  [[nodiscard]] std::size_t size() const { return starts_.size() - 1; }
  std::string_view operator[](std::size_t row) const {
    return std::string_view(bytes_).substr(starts_[row], starts_[row + 1] - starts_[row]);
  }

  // The decimal mark that more of its cells prove than the other.
  [[nodiscard]] DecimalMark decimal_mark() const;

  std::string name;

 private:
  std::string bytes_;
  std::vector<std::size_t> starts_{0};
};

// Every column has a cell for each of `places`.
struct TextTable {
  std::string source;
  std::vector<TextColumn> columns;
  TextColumn places{""};  // For messages: "row 12".
  // For "1,234" in a column whose other cells do not settle it.
  DecimalMark decimal_mark = DecimalMark::unknown;
  std::string listed_columns;  // TableReader's.
  std::vector<std::string> notes;

  [[nodiscard]] std::size_t rows() const { return places.size(); }
  // The column of this name, in any case and spacing. Failing that, the one that differs only in
  // its unit, or that has another usual name for the same thing. Two of them are an InputError.
  [[nodiscard]] const TextColumn* find(std::string_view name) const;
  // The same, with an InputError that names the option if there is none.
  [[nodiscard]] const TextColumn& require(std::string_view name, std::string_view option) const;
};

// Without a `decimal_mark`, the table's is the one that its columns agree on, if they do.
TextTable read_text_table(const std::string& path, const TableOptions& options,
                          DecimalMark decimal_mark);

// One row, from names and cells, as if a file had held it.
TextTable make_row_table(const std::vector<std::pair<std::string, std::string>>& cells);

}  // namespace clotscan::risk
