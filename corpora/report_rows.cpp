#include "corpora/report_rows.h"

#include <algorithm>
#include <utility>

#include "corpora/error.h"
#include "corpora/table/cell_text.h"

namespace clotscan {
namespace {

TableOptions table_options(const ReportOptions& options) {
  TableOptions table{
      .encoding = options.encoding, .sheet = options.sheet, .time_zone = options.time_zone};
  add_report_names(options.columns, table);
  return table;
}

}  // namespace

ReportRows::ReportRows(const std::string& path, const ReportOptions& options, std::string id_prefix)
    : table_(path, table_options(options)),
      layout_(table_, options.columns, options.needs_label),
      id_prefix_(std::move(id_prefix)),
      line_was_named_(!options.columns.line.empty()) {
  for (const auto& field : layout_.fields) {
    if (field.member == &Report::id) id_column_ = field.column;
  }
  if (layout_.line && line_was_named_ && !id_column_) {
    throw InputError("{}: rows cannot be joined without an ID; name its column with --id-column",
                     table_.name());
  }
}

bool ReportRows::next(Report& report) {
  if (!std::exchange(row_waits_, false) && !advance()) return false;
  read_fields(report);
  if (layout_.line) {
    gather_lines(report);
    check_lines(report);
    join_lines(report);
  } else {
    text_cells_.clear();
    for (const auto& part : layout_.text) text_cells_.push_back(table_.row()[part.column]);
  }
  layout_.join_text(text_cells_, report.text);
  return true;
}

bool ReportRows::advance() {
  ended_ = ended_ || !table_.next();
  ++rows_;
  return !ended_;
}

void ReportRows::read_fields(Report& report) const {
  for (const auto member : {&Report::label, &Report::patient_id, &Report::encounter_id,
                            &Report::time, &Report::modality}) {
    (report.*member).clear();
  }
  const auto row = table_.row();
  if (!id_column_) report.id.assign(id_prefix_) += fmt::format_int(rows_).c_str();
  for (const auto& [member, column] : layout_.fields) report.*member = trim(row[column]);
  report.kept.resize(layout_.kept.size());
  for (std::size_t at = 0; at < report.kept.size(); ++at) report.kept[at] = row[layout_.kept[at]];
}

std::optional<std::int64_t> ReportRows::line_number() const {
  std::string_view cell = trim(table_.row()[*layout_.line]);
  // pandas writes a column of whole numbers this way once it has a gap.
  if (cell.ends_with(".0")) cell.remove_suffix(2);
  const auto number = parse_number<std::int32_t>(cell);
  if (!number && !cell.empty() && line_was_named_) {
    throw InputError("{}: the line number is not a whole number; check --line-column",
                     table_.place());
  }
  return number;
}

// A row without a number, as under a column about central lines, is a report of its own.
void ReportRows::gather_lines(Report& report) {
  constexpr std::int64_t unnumbered = -1;
  constexpr std::size_t most_lines = 1'000'000;  // An empty one takes memory too.
  lines_.clear();
  std::size_t cells = 0;
  std::size_t bytes = 0;
  for (auto number = line_number();;) {
    lines_.push_back({number.value_or(unnumbered), cells});
    line_cells_.resize(std::max(line_cells_.size(), cells + layout_.text.size()));
    for (const auto& part : layout_.text) {
      bytes += (line_cells_[cells++] = table_.row()[part.column]).size() + 1;
    }
    if (bytes > max_row_bytes) refuse_lines("a report is longer than 64 MiB", "check --id-column");
    if (lines_.size() > most_lines) {
      refuse_lines(fmt::format("a report has more than {} rows", most_lines), "check --id-column");
    }
    if (!number || !id_column_ || report.id.empty() || !advance()) return;
    number = line_number();
    row_waits_ = !number || trim(table_.row()[*id_column_]) != report.id;
    if (row_waits_) return;
    merge_fields(report);
  }
}

void ReportRows::merge_fields(Report& report) const {
  const auto row = table_.row();
  for (const auto& [member, column] : layout_.fields) {
    const std::string_view cell = trim(row[column]);
    if ((report.*member).empty()) report.*member = cell;
    // An addendum's lines may be stamped later.
    if (cell.empty() || report.*member == cell || (member == &Report::time && line_was_named_))
      continue;
    refuse_lines(fmt::format("rows of one ID differ in \"{}\"", table_.columns()[column]),
                 "name the report's own ID with --id-column");
  }
  for (std::size_t at = 0; at < report.kept.size(); ++at) {
    if (report.kept[at].empty()) report.kept[at] = row[layout_.kept[at]];
  }
}

// A report that is cut apart, or two that are run together, would be classified wrongly without a
// sign. So whatever does not clearly number lines, or clearly mean something else, is refused.
void ReportRows::check_lines(const Report& report) {
  std::ranges::sort(lines_, {}, &Line::number);
  const std::int64_t first = lines_.front().number;
  const std::int64_t last = lines_.back().number;
  if (first < 0 && lines_.size() == 1) return;
  if (!id_hashes_.insert(std::hash<std::string>()(report.id)).second && !report.id.empty()) {
    refuse_lines("the rows of one ID are not together", "sort the file by ID");
  }
  if (std::ranges::adjacent_find(lines_, {}, &Line::number) != lines_.end()) {
    refuse_lines("rows of one ID have the same line number", "remove the repeated rows");
  }
  if (line_was_named_) return;

  const bool complete = first == 1 && last == std::ssize(lines_);
  saw_joined_ = saw_joined_ || lines_.size() > 1;
  saw_fragment_ = saw_fragment_ || !complete;
  if (saw_joined_ && saw_fragment_) {
    refuse_lines("the lines of a report do not run 1, 2, 3",
                 "if its rows are together and none is lost, name the column with --line-column");
  }
  if (saw_fragment_ && counts_up_ && first == 1) {
    refuse_lines("line numbers start again, but no ID ties their rows together",
                 "name the report's ID with --id-column");
  }
  counts_up_ = counts_up_ && (first == 1 || first == last_line_ + 1);
  last_line_ = last;
}

void ReportRows::join_lines(Report& report) {
  joined_cells_.resize(layout_.text.size());
  for (std::size_t part = 0; part < joined_cells_.size(); ++part) {
    std::string& joined = joined_cells_[part];
    const std::string* previous = nullptr;
    joined.clear();
    for (const Line& line : lines_) {
      const std::string& cell = line_cells_[line.first_cell + part];
      // A section that is joined on from another table is repeated beside every line.
      if (part > 0 && previous != nullptr && cell == *previous) continue;
      if (previous != nullptr) joined += '\n';
      joined += cell;
      previous = &cell;
    }
    for (std::size_t at = 0; at < report.kept.size(); ++at) {
      if (layout_.kept[at] == layout_.text[part].column) report.kept[at] = joined;
    }
  }
  text_cells_.assign(joined_cells_.begin(), joined_cells_.end());
}

void ReportRows::refuse_lines(std::string_view fault, std::string_view remedy) const {
  throw InputError(
      "{} or just above: {}; {}, or pass --line-column none if \"{}\" does not number "
      "the lines of a report",
      table_.place(), fault, remedy, table_.columns()[*layout_.line]);
}

}  // namespace clotscan
