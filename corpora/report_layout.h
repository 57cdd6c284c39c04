// Where the parts of a report stand in one table, and how a row's text is put together.
#pragma once

#include <cstddef>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "corpora/report.h"
#include "corpora/report_reader.h"
#include "corpora/table/table_reader.h"

namespace clotscan {

struct ReportLayout {
  struct Field {
    std::string Report::* member;
    std::size_t column;
  };
  struct TextPart {
    std::size_t column;
    std::string heading;  // Empty for the whole report's column.
  };

  // An InputError names the flag that settles a missing or ambiguous column.
  ReportLayout(const TableReader& table, const ReportColumns& chosen, bool needs_label);

  [[nodiscard]] bool has(std::string Report::* member) const;
  // Joins the cells of `text`, each under its heading.
  void join_text(std::span<const std::string_view> cells, std::string& out) const;

  std::vector<Field> fields;  // Those that the table has, apart from the text.
  std::vector<TextPart> text;
  std::optional<std::size_t> line;
  std::vector<std::size_t> kept;
};

// Adds the names that a table of reports may have in its header.
void add_report_names(const ReportColumns& chosen, TableOptions& options);

// For commands that take a label as a person's. The label column of `classify` and `export` holds
// predictions, so such a table is an InputError unless --label-column says what to do.
void refuse_predicted_labels(const std::string& path, const ReportOptions& options);

}  // namespace clotscan
