// Delimited text: finds the delimiter and the header, and holds every row to the header's width.
#include <algorithm>
#include <cstdint>
#include <exception>
#include <future>
#include <optional>
#include <utility>

#include "corpora/error.h"
#include "corpora/parallel.h"
#include "corpora/table/cell_text.h"
#include "corpora/table/csv_splitter.h"
#include "corpora/table/header.h"
#include "corpora/table/row_source.h"

namespace clotscan {
namespace {

using Outcome = CsvSplitter::Outcome;

struct Layout {
  char delimiter = ',';
  HeaderFit fit;
  std::size_t offset = 0;  // Of the header in the text.
  std::size_t rows_above = 0;
  std::size_t title_rows = 0;
};

Layout find_header(const TextStream& text, std::size_t offset, char delimiter,
                   const SoughtNames& sought) {
  const std::string_view start = text.pending();
  CsvSplitter splitter(delimiter);
  HeaderSearch search(sought);
  Layout layout{.delimiter = delimiter, .offset = offset};
  std::vector<std::string_view> cells;
  for (std::size_t row = 0; row <= max_title_rows && offset < start.size(); ++row) {
    if (splitter.split(start.substr(offset), text.ended(), cells) != Outcome::row) break;
    if (search.offer(cells)) layout = {delimiter, search.best(), offset, row, search.title_rows()};
    offset += splitter.length();
  }
  // A lone name has no delimiter, so the commas in the rows under it are text.
  splitter.split(start.substr(layout.offset), text.ended(), cells);
  if (layout.fit.width == 1 && cells.size() == 1) layout.delimiter = '\n';
  return layout;
}

Layout find_layout(TextStream& text, const TableOptions& options) {
  constexpr std::size_t window = 1 << 20;
  const std::string_view start = text.fill(window);
  const SoughtNames sought(options);
  // Excel's way to name the delimiter.
  if (start.starts_with("sep=") && start.find_first_of("\r\n") == 5) {
    return find_header(text, start.substr(5, 2) == "\r\n" ? 7 : 6, start[4], sought);
  }
  std::optional<Layout> best;
  for (const char delimiter : {'\t', ',', ';', '|'}) {
    const Layout layout = find_header(text, 0, delimiter, sought);
    const bool splits = layout.delimiter != '\n';
    if (!best || layout.fit > best->fit ||
        (layout.fit == best->fit && splits && best->delimiter == '\n')) {
      best = layout;
    }
  }
  return *best;
}

// Rows count as in a spreadsheet. An editor counts lines, of which a cell can have many.
std::string place_of(const std::string& name, std::size_t row, std::size_t line) {
  return line == row ? fmt::format("{}, row {}", name, row)
                     : fmt::format("{}, row {} (line {})", name, row, line);
}

class CsvSource final : public RowSource {
 public:
  CsvSource(TextStream text, const Layout& layout)
      : text_(std::move(text)), splitter_(layout.delimiter), row_(layout.rows_above) {
    name = text_.bytes().name();
    text_.consume(layout.offset);
    std::vector<std::string_view> cells;
    while (columns.empty() && split(cells)) columns = column_names(cells);
    header_width_ = cells.size();
    if (layout.title_rows > 0) notes.push_back(title_note(name, row_));
  }

  bool next(std::vector<std::string_view>& row) override {
    do {
      if (!split(row)) return false;
    } while (is_filler(row));
    check_width(row);
    row.resize(columns.size());
    for (std::string_view& cell : row) {
      if (cell.starts_with('\'') && looks_like_formula(cell)) cell.remove_prefix(1);
    }
    return true;
  }

  [[nodiscard]] std::string place() const override { return place_of(name, row_, line()); }
  [[nodiscard]] std::size_t row_number() const { return row_; }
  [[nodiscard]] std::size_t line() const { return text_.line(); }
  [[nodiscard]] std::string_view written() const { return text_.pending().substr(0, length_); }

  [[nodiscard]] Progress progress() const override { return text_.bytes().progress(); }

 private:
  bool split(std::vector<std::string_view>& cells) {
    text_.consume(std::exchange(length_, 0));
    if (text_.pending().empty() && text_.fill(1).empty()) return false;
    ++row_;
    for (;; text_.grow()) {
      const Outcome outcome = splitter_.split(text_.pending(), text_.ended(), cells);
      if (outcome == Outcome::unclosed_quote) {
        throw InputError(
            "{}: a quote opens a cell and is not closed at the cell's end; close it, "
            "and write a quote inside a cell as two (\"\")",
            place());
      }
      if ((outcome == Outcome::row ? splitter_.length() : text_.pending().size()) > max_row_bytes) {
        throw InputError("{}: the row is longer than {} MiB; look for a quote that is not closed",
                         place(), max_row_bytes >> 20);
      }
      if (outcome == Outcome::row) break;
    }
    length_ = splitter_.length();
    return true;
  }

  // An empty row, or the header again where exports were joined.
  [[nodiscard]] bool is_filler(const std::vector<std::string_view>& cells) const {
    // In a table of one column, "" is how an empty value is told from an empty row.
    if (header_width_ == 1) return all_blank(cells) && !text_.pending().starts_with('"');
    return all_blank(cells) || std::ranges::equal(cells, columns);
  }

  // A delimiter or line break in unquoted text cuts the report, and the row's width is the only
  // sign of it. So even empty cells past the header pass only if every row has as many.
  void check_width(std::span<const std::string_view> cells) {
    if (first_width_ == 0) first_width_ = cells.size();
    if (cells.size() < columns.size()) {
      throw InputError(
          "{}: {} of the header's {} cells; put quotes around text with line breaks, "
          "or remove the row if it is not data",
          place(), cells.size(), columns.size());
    }
    if (!all_blank(cells.subspan(columns.size()))) {
      throw InputError(
          "{}: a value beyond the header's {} columns; put quotes around text that "
          "holds the delimiter, or name the column",
          place(), columns.size());
    }
    if (cells.size() != first_width_ && std::max(cells.size(), first_width_) > header_width_) {
      throw InputError(
          "{}: {} cells, where the first row under the header has {}; put quotes "
          "around text that holds the delimiter",
          place(), cells.size(), first_width_);
    }
  }

  TextStream text_;
  CsvSplitter splitter_;
  std::size_t row_;
  std::size_t length_ = 0;  // Of the current row, which stays pending for the sake of place().
  std::size_t header_width_ = 0;  // With its empty cells.
  std::size_t first_width_ = 0;
};

// Splits the next block of rows on a second thread while the caller works through this one.
class CsvReadAhead final : public RowSource {
 public:
  CsvReadAhead(TextStream text, const Layout& layout) : source_(std::move(text), layout) {
    name = source_.name;
    columns = source_.columns;
    notes = source_.notes;
    block_.progress = source_.progress();
    coming_ = std::async(std::launch::async, &CsvReadAhead::fill, this, Block());
  }

  bool next(std::vector<std::string_view>& row) override {
    while (taken_ == block_.rows.size()) {
      if (block_.fault) std::rethrow_exception(block_.fault);
      if (block_.is_last) return false;
      Block used = std::exchange(block_, coming_.get());
      taken_ = 0;
      if (block_.is_last) continue;
      coming_ = std::async(std::launch::async, &CsvReadAhead::fill, this, std::move(used));
    }
    row.resize(columns.size());
    const Cell* cell = &block_.cells[taken_++ * row.size()];
    for (std::string_view& view : row) {
      view = {block_.text.data() + cell->start, cell->size};
      ++cell;
    }
    return true;
  }

  [[nodiscard]] std::string place() const override {
    if (taken_ == 0) return name;
    const auto [number, start] = block_.rows[taken_ - 1];
    const auto line_ends = static_cast<std::size_t>(
        std::ranges::count(std::string_view(block_.text).substr(0, start), '\n'));
    const std::size_t within_cells = line_ends - std::min(line_ends, taken_ - 1);
    return place_of(name, number,
                    block_.first_line + (number - block_.rows.front().number) + within_cells);
  }

  [[nodiscard]] Progress progress() const override { return block_.progress; }

 private:
  struct Cell {
    std::uint32_t start;  // In the block's text, which max_row_bytes keeps small.
    std::uint32_t size;
  };
  struct RowStart {
    std::size_t number;
    std::size_t start;
  };
  struct Block {
    std::string text;      // The rows as written, and then `unquoted`.
    std::string unquoted;  // Cells that are not as written.
    std::vector<Cell> cells;
    std::vector<RowStart> rows;
    std::size_t first_line = 0;
    Progress progress;
    bool is_last = false;
    std::exception_ptr fault;  // It comes after the rows.
  };

  Block fill(Block block) {
    constexpr std::size_t block_bytes = 1 << 20;
    block.text.clear();
    block.unquoted.clear();
    block.cells.clear();
    block.rows.clear();
    std::vector<std::string_view> row;
    std::vector<std::size_t> moved;
    try {
      while (block.text.size() < block_bytes && source_.next(row)) add_row(row, block, moved);
      block.is_last = block.text.size() < block_bytes;
    } catch (const Error&) {
      block.fault = std::current_exception();
      block.is_last = true;
    }
    for (const std::size_t cell : moved) block.cells[cell].start += block.text.size();
    block.text += block.unquoted;
    block.progress = source_.progress();
    return block;
  }

  void add_row(std::span<const std::string_view> row, Block& block,
               std::vector<std::size_t>& moved) const {
    if (block.rows.empty()) block.first_line = source_.line();
    const std::string_view written = source_.written();
    const std::size_t start = block.text.size();
    block.rows.emplace_back(source_.row_number(), start);
    block.text += written;
    for (const std::string_view cell : row) {
      const std::size_t offset = reinterpret_cast<std::uintptr_t>(cell.data()) -
                                 reinterpret_cast<std::uintptr_t>(written.data());
      if (offset <= written.size()) {
        block.cells.emplace_back(start + offset, cell.size());
      } else {
        moved.push_back(block.cells.size());
        block.cells.emplace_back(block.unquoted.size(), cell.size());
        block.unquoted += cell;
      }
    }
  }

  // Apart, so that the two threads write to no cache line in common.
  alignas(128) CsvSource source_;
  alignas(128) Block block_;
  std::size_t taken_ = 0;
  std::future<Block> coming_;  // Last, so that its thread ends before the rest goes.
};

// In a large file of short rows, splitting them is half of the work.
bool gains_by_reading_ahead(const TextStream& text, const Layout& layout) {
  constexpr std::size_t sampled_rows = 100;
  constexpr std::size_t short_row = 160;
  if (text.bytes().progress().bytes_total < 4U << 20 || available_threads() < 2) return false;
  CsvSplitter splitter(layout.delimiter);
  std::vector<std::string_view> cells;
  std::size_t bytes = 0;
  for (std::size_t row = 0; row < sampled_rows; ++row) {
    if (splitter.split(text.pending().substr(bytes), false, cells) != Outcome::row) return false;
    bytes += splitter.length();
  }
  return bytes < sampled_rows * short_row;
}

}  // namespace

bool is_delimited_table(TextStream& text, const TableOptions& options) {
  const Layout layout = find_layout(text, options);
  const bool starts_with_tabs = layout.delimiter == '\t' && layout.title_rows == 0;
  return layout.fit.has_needed && layout.fit.several_columns &&
         (layout.fit.matches > 1 || starts_with_tabs);
}

std::unique_ptr<RowSource> open_csv(TextStream text, const TableOptions& options) {
  const Layout layout = find_layout(text, options);
  if (gains_by_reading_ahead(text, layout))
    return std::make_unique<CsvReadAhead>(std::move(text), layout);
  return std::make_unique<CsvSource>(std::move(text), layout);
}

}  // namespace clotscan
