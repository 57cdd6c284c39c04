// An Excel workbook: chooses the sheet that holds the table, and finds its header.
#include <fmt/ranges.h>

#include <ranges>

#include "corpora/error.h"
#include "corpora/table/cell_text.h"
#include "corpora/table/header.h"
#include "corpora/table/row_source.h"
#include "corpora/table/xlsx/sheet_reader.h"

namespace clotscan {
namespace {

struct SheetTable {
  const xlsx::Sheet* sheet = nullptr;
  std::vector<std::string> columns;
  std::size_t header_row = 0;
  bool has_title = false;
  // Sheets of equal standing are not chosen between. A page of notes has a single column.
  std::pair<bool, bool> standing;
};

SheetTable find_table(const xlsx::Workbook& book, const xlsx::Sheet& sheet,
                      const SoughtNames& sought) {
  SheetTable table{.sheet = &sheet};
  xlsx::SheetReader reader(book, sheet);
  HeaderSearch search(sought);
  std::vector<std::string_view> cells;
  for (std::size_t row = 0; row <= max_title_rows && reader.next(cells); ++row) {
    if (!search.offer(cells)) continue;
    table = {&sheet,
             column_names(cells),
             reader.row_number(),
             search.title_rows() > 0,
             {search.best().has_needed, search.best().several_columns}};
  }
  return table;
}

SheetTable choose_table(const xlsx::Workbook& book, const TableOptions& options) {
  const SoughtNames sought(options);
  std::vector<SheetTable> best;
  for (const xlsx::Sheet& sheet : book.sheets) {
    if (options.sheet.empty() ? sheet.hidden
                              : column_key(sheet.name) != column_key(options.sheet)) {
      continue;
    }
    SheetTable table = find_table(book, sheet, sought);
    if (sheet.name == options.sheet) return table;
    if (table.columns.empty() || (!best.empty() && table.standing < best[0].standing)) continue;
    if (!best.empty() && table.standing > best[0].standing) best.clear();
    best.push_back(std::move(table));
  }
  if (best.size() == 1) return best[0];
  if (best.empty()) {
    throw InputError("{}: found no table to read among the sheets [{}]; name one with --sheet",
                     book.archive.name,
                     fmt::join(book.sheets | std::views::transform(&xlsx::Sheet::name), ", "));
  }
  const auto name_of = [](const SheetTable& table) { return table.sheet->name; };
  throw InputError("{}: the sheets [{}] each hold a table; choose one with --sheet",
                   book.archive.name, fmt::join(best | std::views::transform(name_of), ", "));
}

class XlsxSource final : public RowSource {
 public:
  XlsxSource(const ByteStream& file, const TableOptions& options)
      : size_(file.progress().bytes_total.value_or(0)),
        book_({.path = file.seekable_path(), .name = file.name()}),
        table_(choose_table(book_, options)),
        reader_(book_, *table_.sheet) {
    name = file.name();
    columns = table_.columns;
    if (book_.sheets.size() > 1 && options.sheet.empty()) {
      notes.push_back(fmt::format("{}: read only sheet \"{}\" of {}; --sheet names another", name,
                                  table_.sheet->name, book_.sheets.size()));
    }
    if (table_.has_title) notes.push_back(title_note(name, table_.header_row));
  }

  bool next(std::vector<std::string_view>& row) override {
    do {
      if (!reader_.next(row)) return false;
    } while (reader_.row_number() <= table_.header_row);
    // Excel's import spreads text over the cells to its right when it splits at commas.
    if (row.size() > columns.size() && !all_blank(std::span(row).subspan(columns.size()))) {
      throw InputError("{}: a value beyond the header's last column; name its column, or remove it",
                       place());
    }
    row.resize(columns.size());
    return true;
  }

  [[nodiscard]] std::string place() const override {
    return fmt::format("{}, sheet \"{}\", row {}", name, table_.sheet->name, reader_.row_number());
  }

  [[nodiscard]] Progress progress() const override {
    return {static_cast<std::uint64_t>(reader_.share_done() * static_cast<double>(size_)), size_};
  }

 private:
  std::uint64_t size_;
  xlsx::Workbook book_;
  SheetTable table_;
  xlsx::SheetReader reader_;
};

}  // namespace

std::unique_ptr<RowSource> open_xlsx(const ByteStream& file, const TableOptions& options) {
  return std::make_unique<XlsxSource>(file, options);
}

}  // namespace clotscan
