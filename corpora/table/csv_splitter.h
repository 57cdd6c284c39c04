// Splits one row of delimited text into cells, strictly.
//
// Arrow's CSV parser accepts text after a closing quote. There, a quote that is left open pairs up
// with the one that opens a later report, and the rows between them vanish into one cell. Refusing
// that text is what finds the fault, and no option of Arrow's does so.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <forward_list>
#include <string>
#include <string_view>
#include <vector>

namespace clotscan {

class CsvSplitter {
 public:
  enum class Outcome : std::uint8_t { row, needs_more, unclosed_quote };
  // Whose cells stay valid, among those that point into this object.
  enum class Keeps : std::uint8_t { last_row, every_row };

  // With '\n' as the delimiter, every row is one cell.
  explicit CsvSplitter(char delimiter, Keeps keeps = Keeps::last_row)
      : stops_{delimiter, '\n', '\r', '\0'}, keeps_(keeps) {}

  // Splits the row at the start of `text`, which a NUL must follow. `ended` says that the file ends
  // with `text`. The cells point into `text` or this object. Past max_columns, only one more is
  // kept.
  Outcome split(std::string_view text, bool ended, std::vector<std::string_view>& cells);
  // The bytes that the last row took, with its line end.
  [[nodiscard]] std::size_t length() const { return length_; }

 private:
  // From the cell at `at`. Inlined, it would slow the rows that never reach it.
  [[gnu::noinline]] Outcome split_rest(std::string_view text, std::size_t at, bool ended,
                                       std::vector<std::string_view>& cells);
  [[nodiscard]] std::size_t next_stop(std::string_view text, std::size_t from) const;
  void undo_doubled_quotes(std::vector<std::string_view>& cells);

  std::array<char, 4> stops_;
  Keeps keeps_;
  std::size_t length_ = 0;
  std::vector<std::size_t> doubled_;  // The cells that hold a doubled quote.
  std::forward_list<std::string> unescaped_;
};

}  // namespace clotscan
