// Delimited text: finds the delimiter and the header, and holds every row to the header's width.
#include <algorithm>
#include <exception>
#include <optional>
#include <utility>

#include "corpora/error.h"
#include "corpora/table/cell_text.h"
#include "corpora/table/csv_splitter.h"
#include "corpora/table/header.h"
#include "corpora/table/row_blocks.h"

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

// A block's text, read as a TextStream is.
class BlockText {
 public:
  explicit BlockText(const RowBlock& block) : block_(block), pending_(block.text) {}

  [[nodiscard]] std::string_view pending() const { return pending_; }
  void consume(std::size_t count) { pending_.remove_prefix(count); }
  [[nodiscard]] static bool ended() { return true; }
  void grow() const {
    if (block_.fault) std::rethrow_exception(block_.fault);
  }
  [[nodiscard]] std::size_t line() const {
    const std::string_view before(block_.text.data(), block_.text.size() - pending_.size());
    const bool has_feeds = block_.text.find('\n') != std::string::npos;
    return block_.first_line + std::ranges::count(before, has_feeds ? '\n' : '\r');
  }

 private:
  const RowBlock& block_;
  std::string_view pending_;
};

// The rules for rows, which a file and its blocks share.
template <typename Text, typename Source>
class CsvRows : public Source {
 public:
  using Source::columns;

  CsvRows(Text text, CsvSplitter splitter, std::size_t rows_before)
      : text_(std::move(text)), splitter_(std::move(splitter)), row_(rows_before) {}

  // Flattened, since in a table of numbers the calls cost as much as the cells.
  [[gnu::flatten]] bool next(std::vector<std::string_view>& row) override {
    do {
      if (!split(row)) return false;
    } while (is_filler(row));
    check_width(row);
    row.resize(columns.size());
    if (!may_have_apostrophes_) return true;
    for (std::string_view& cell : row) {
      if (cell.starts_with('\'') && looks_like_formula(cell)) cell.remove_prefix(1);
    }
    return true;
  }

  // Rows count as in a spreadsheet. An editor counts lines, of which a cell can have many.
  [[nodiscard]] std::string place() const override {
    const std::size_t line = text_.line();
    return line == row_ ? fmt::format("{}, row {}", this->name, row_)
                        : fmt::format("{}, row {} (line {})", this->name, row_, line);
  }

 protected:
  bool split(std::vector<std::string_view>& cells) {
    text_.consume(std::exchange(length_, 0));
    if (text_.pending().empty()) text_.grow();
    if (text_.pending().empty()) return false;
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

  Text text_;
  CsvSplitter splitter_;
  std::size_t row_;
  std::size_t length_ = 0;  // Of the current row, which stays pending for the sake of place().
  std::size_t header_width_ = 0;  // With its empty cells.
  std::size_t first_width_ = 0;
  bool may_have_apostrophes_ = true;
};

class CsvBlock final : public CsvRows<BlockText, RowSource> {
 public:
  CsvBlock(const RowBlock& block, const RowSource& table, char delimiter, std::size_t header_width)
      : CsvRows(BlockText(block), CsvSplitter(delimiter, CsvSplitter::Keeps::every_row),
                block.rows_before),
        progress_(block.progress) {
    name = table.name;
    columns = table.columns;
    header_width_ = header_width;
    first_width_ = block.first_width;
    may_have_apostrophes_ = block.text.find('\'') != std::string::npos;
  }

  [[nodiscard]] Progress progress() const override { return progress_; }

 private:
  Progress progress_;
};

// Whether the rows of `text` are its lines, so that it need not be split to be cut.
bool has_a_row_to_a_line(std::string_view text) {
  if (text.find('"') != text.npos) return false;
  for (std::size_t at = text.find('\r'); at != text.npos; at = text.find('\r', at + 1)) {
    if (!text.substr(at + 1).starts_with('\n')) return false;
  }
  return true;
}

class CsvSource final : public CsvRows<TextStream, DivisibleSource> {
 public:
  CsvSource(TextStream text, const Layout& layout)
      : CsvRows(std::move(text), CsvSplitter(layout.delimiter), layout.rows_above),
        delimiter_(layout.delimiter) {
    name = text_.bytes().name();
    text_.consume(layout.offset);
    std::vector<std::string_view> cells;
    while (columns.empty() && split(cells)) columns = column_names(cells);
    header_width_ = cells.size();
    if (layout.title_rows > 0) notes.push_back(title_note(name, row_));
  }

  [[nodiscard]] Progress progress() const override { return text_.bytes().progress(); }

  bool cut(RowBlock& block) override {
    if (failed_) return false;
    text_.consume(std::exchange(length_, 0));
    block.text.clear();
    block.rows_before = row_;
    block.fault = nullptr;
    try {
      text_.fill(block_bytes / 2);
      block.first_line = text_.line();
      if (first_width_ == 0 || !cut_lines(block)) cut_rows(block);
    } catch (const Error&) {
      block.fault = std::current_exception();
      failed_ = true;
    }
    block.first_width = first_width_;
    block.progress = progress();
    return failed_ || !block.text.empty();
  }

  [[nodiscard]] std::unique_ptr<RowSource> rows_of(const RowBlock& block) const override {
    return std::make_unique<CsvBlock>(block, *this, delimiter_, header_width_);
  }

 private:
  // Small enough that a block and what is made of it stay in the cache.
  static constexpr std::size_t block_bytes = 128 << 10;

  bool cut_lines(RowBlock& block) {
    std::string_view lines = text_.pending().substr(0, 2 * block_bytes);
    lines = lines.substr(0, lines.rfind('\n') + 1);
    if (lines.empty() || !has_a_row_to_a_line(lines)) return false;
    block.text = lines;
    text_.consume(lines.size());
    row_ += text_.line() - block.first_line;
    return true;
  }

  void cut_rows(RowBlock& block) {
    std::vector<std::string_view> cells;
    while (block.text.size() < block_bytes && split(cells)) {
      if (first_width_ == 0 && !is_filler(cells)) first_width_ = cells.size();
      block.text += text_.pending().substr(0, length_);
    }
  }

  char delimiter_;
  bool failed_ = false;
};

}  // namespace

bool is_delimited_table(TextStream& text, const TableOptions& options) {
  const Layout layout = find_layout(text, options);
  const bool starts_with_tabs = layout.delimiter == '\t' && layout.title_rows == 0;
  return layout.fit.has_needed && layout.fit.several_columns &&
         (layout.fit.matches > 1 || starts_with_tabs);
}

std::unique_ptr<RowSource> open_csv(TextStream text, const TableOptions& options) {
  const Layout layout = find_layout(text, options);
  return std::make_unique<CsvSource>(std::move(text), layout);
}

}  // namespace clotscan
