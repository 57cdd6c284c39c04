#include "corpora/table/xlsx/sheet_reader.h"

#include <utility>

#include "corpora/ascii.h"
#include "corpora/table/cell_text.h"
#include "corpora/table/table_reader.h"

namespace clotscan::xlsx {
namespace {

// "AB12" is in column 28.
std::size_t column_number(std::string_view reference) {
  std::size_t number = 0;
  for (const char c : reference.substr(0, 4)) {
    if (is_upper(c)) number = (number * 26) + (c - 'A' + 1);
  }
  return number;
}

}  // namespace

SheetReader::SheetReader(const Workbook& book, const Sheet& sheet)
    : book_(book),
      xml_(book.archive, sheet.part,
           {.start = [this](const XmlElement& element) { start(element); },
            .end = [this](std::string_view name, std::string_view text) { end(name, text); }}) {}

bool SheetReader::next(std::vector<std::string_view>& cells) {
  do {
    while (parsed_.empty()) {
      if (!xml_.parse_more()) return false;
    }
    current_ = std::move(parsed_.front());
    parsed_.pop_front();
    cells.assign(current_.cells.back().column, {});
    for (const Cell& cell : current_.cells) {
      cells[cell.column - 1] = cell.own.empty() ? cell.shared : cell.own;
    }
  } while (all_blank(cells));
  return true;
}

// Rows and cells may leave out their position, and then follow the one before.
void SheetReader::start(const XmlElement& element) {
  text_.start(element.name);
  if (element.name == "row") {
    row_ = {.number = parse_number<std::size_t>(element["r"]).value_or(row_.number + 1)};
    cell_ = {};
  } else if (element.name == "c") {
    const std::size_t column =
        element["r"].empty() ? cell_.column + 1 : column_number(element["r"]);
    if (column <= cell_.column || column > max_columns) book_.archive.refuse();
    cell_ = {.column = column};
    type_ = element["t"];
    style_ = parse_number<std::size_t>(element["s"]).value_or(0);
  }
}

void SheetReader::end(std::string_view name, std::string_view text) {
  text_.end(name, text, book_.archive);
  if (name == "v" && !text.empty()) {
    read_value(text);
  } else if (name == "c") {
    if (cell_.column == 0) book_.archive.refuse();
    cell_.own = text_.take();
    if (cell_.own.empty() && cell_.shared.empty()) return;
    row_.cells.push_back(std::exchange(cell_, {.column = cell_.column}));
  } else if (name == "row" && !row_.cells.empty()) {
    parsed_.push_back(std::exchange(row_, {.number = row_.number}));
  }
}

void SheetReader::read_value(std::string_view value) {
  if (type_ == "s") {
    const auto index = parse_number<std::size_t>(value);
    if (!index || *index >= book_.strings.size()) book_.archive.refuse();
    cell_.shared = book_.strings[*index];
  } else if (type_ == "b") {
    cell_.shared = value == "0" ? "false" : "true";
  } else if (const auto number = parse_number<double>(value);
             number && (type_.empty() || type_ == "n")) {
    // Programs other than Excel store whole numbers with more digits than a double holds.
    const bool long_id = value.size() > 15 && value.find_first_not_of("0123456789") == value.npos;
    if (long_id) return text_.append(value);
    text_.append(style_ < book_.styles.size()
                     ? book_.styles[style_].text(*number, book_.counts_from_1904)
                     : number_text(*number));
  } else {
    text_.append(value);
  }
}

}  // namespace clotscan::xlsx
