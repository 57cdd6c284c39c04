// What each file format gives to TableReader, and the calls that open the formats.
#pragma once

#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "corpora/progress.h"
#include "corpora/table/table_reader.h"
#include "corpora/table/text_stream.h"

namespace clotscan {

class RowSource {
 public:
  virtual ~RowSource() = default;

  // Sets `row` to one cell for each column. False at the end.
  virtual bool next(std::vector<std::string_view>& row) = 0;
  [[nodiscard]] virtual std::string place() const = 0;
  [[nodiscard]] virtual Progress progress() const = 0;
  virtual void rewind() {}  // For feeds.

  std::string name;
  std::vector<std::string> columns;
  std::vector<std::string> notes;
  bool is_feed = false;
};

std::unique_ptr<RowSource> open_csv(TextStream text, const TableOptions& options);
std::unique_ptr<RowSource> open_json(TextStream text, const TableOptions& options);
std::unique_ptr<RowSource> open_xlsx(const ByteStream& file, const TableOptions& options);
std::unique_ptr<RowSource> open_text_file(TextStream text);
std::unique_ptr<RowSource> open_text_folder(const std::string& path, const TableOptions& options);

// Whether a .txt file is a table, as Excel's "Text (Tab delimited)" is, and not one report.
bool is_delimited_table(TextStream& text, const TableOptions& options);
bool is_text_file_name(std::string_view path);

}  // namespace clotscan
