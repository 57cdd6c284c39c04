// Streams the rows of one sheet of a workbook as text.
#pragma once

#include <cstddef>
#include <deque>
#include <string>
#include <string_view>
#include <vector>

#include "corpora/table/xlsx/workbook.h"

namespace clotscan::xlsx {

class SheetReader {
 public:
  SheetReader(const Workbook& book, const Sheet& sheet);

  // The next row that is not blank, up to its last stored cell, valid until the next call.
  bool next(std::vector<std::string_view>& cells);
  // As Excel numbers it.
  [[nodiscard]] std::size_t row_number() const { return current_.number; }
  [[nodiscard]] double share_done() const { return xml_.share_done(); }

 private:
  struct Cell {
    std::size_t column = 0;
    std::string own;
    std::string_view shared;
  };
  struct Row {
    std::size_t number = 0;
    std::vector<Cell> cells;
  };

  void start(const XmlElement& element);
  void end(std::string_view name, std::string_view text);
  void read_value(std::string_view value);

  const Workbook& book_;
  XmlPart xml_;
  std::deque<Row> parsed_;
  Row current_;
  // What is being parsed.
  Row row_;
  Cell cell_;
  std::string type_;
  std::size_t style_ = 0;
  RichText text_;
};

}  // namespace clotscan::xlsx
