#include "corpora/report_layout.h"

#include <algorithm>
#include <array>
#include <filesystem>
#include <iterator>

#include "corpora/error.h"
#include "corpora/table/cell_text.h"
#include "corpora/table/column_search.h"

namespace clotscan {
namespace {

// Lists of names are separated by spaces. Where a table has several, the earliest is taken.
struct FieldNames {
  std::string Report::* member;
  std::string ReportColumns::* choice;
  std::string_view flag;
  std::string_view names;
};

constexpr auto field_names = std::to_array<FieldNames>({
    {&Report::id, &ReportColumns::id, "--id-column",
     "report_id note_id document_id doc_id note_csn_id report_number report_no accession "
     "accession_number accession_num accession_no accession_id accession# acc_num order_proc_id "
     "study_id exam_id order_id id uid row_id 검사번호"},
    {&Report::label, &ReportColumns::label, "--label-column",
     "label labels true_label gold_label ground_truth vte_label vte_class class"},
    {&Report::patient_id, &ReportColumns::patient_id, "--patient-column", patient_id_names},
    {&Report::encounter_id, &ReportColumns::encounter_id, "--encounter-column", encounter_id_names},
    {&Report::time, &ReportColumns::time, "--time-column",
     "time charttime exam_datetime exam_date study_datetime study_date report_datetime report_date "
     "note_datetime note_date result_date chartdate datetime timestamp date exam_time study_time "
     "report_time result_time 검사일시 검사일"},
    {&Report::modality, &ReportColumns::modality, "--modality-column",
     "modality modality_code exam_modality"},
});

// From the surest name to the vaguest. Two columns of one grade are ambiguous.
constexpr auto text_grades = std::to_array<std::string_view>({
    "text report_text note_text full_text full_report report_body report_content result_text "
    "document_text radiology_report rad_report 판독문",
    "report narrative report_narrative body",
    "note content document",
});

struct SectionColumn {
  std::string_view heading;
  std::string_view names;
};

constexpr auto section_columns = std::to_array<SectionColumn>({
    {"FINDINGS", "findings finding findings_text report_findings 소견 판독소견"},
    {"IMPRESSION", "impression impressions impression_text report_impression"},
    {"CONCLUSION", "conclusion conclusions conclusion_text 결론"},
    {"ADDENDUM", "addendum addenda addendum_text"},
});

constexpr std::string_view line_names = "line line_number line_num line_no line_nbr note_line";

SoughtColumn sought(const FieldNames& field, const ReportColumns& chosen) {
  return {chosen.*field.choice, field.flag, std::string(field.names)};
}

SoughtColumn sought_line(const ReportColumns& chosen) {
  return {chosen.line, "--line-column", std::string(line_names)};
}

std::optional<std::size_t> find_text(const TableReader& table, std::string_view names) {
  std::optional<std::size_t> found;
  for (const std::string& name : split_names(names)) {
    const auto column = table.find(name);
    if (column && found) {
      throw InputError(
          "{}: either \"{}\" or \"{}\" could be the text; name one, or both, with "
          "--text-column",
          table.name(), table.columns()[*found], table.columns()[*column]);
    }
    if (column) found = column;
  }
  return found;
}

std::vector<ReportLayout::TextPart> find_text_parts(const TableReader& table) {
  std::vector<ReportLayout::TextPart> parts;
  for (const std::string_view grade : text_grades) {
    const auto column = parts.empty() ? find_text(table, grade) : std::nullopt;
    if (column) parts.push_back({*column});
  }
  for (const auto& [heading, names] : section_columns) {
    if (const auto column = find_text(table, names))
      parts.push_back({*column, std::string(heading)});
  }
  // An impression beside a column of an unknown name would be half a report.
  const bool has_body = !parts.empty() && (parts[0].heading.empty() ||
                                           parts[0].heading == section_columns[0].heading);
  if (!has_body) {
    throw InputError("{}: no text column among {}; name it with --text-column", table.name(),
                     table.listed_columns());
  }
  return parts;
}

// "No PE" does not end with the section "PE".
bool ends_with_section(std::string_view whole, std::string_view section) {
  whole = trim(whole);
  if (!whole.ends_with(section)) return false;
  whole.remove_suffix(section.size());
  const std::size_t last = whole.find_last_not_of(' ');
  return last == whole.npos || std::string_view(".:\r\n").find(whole[last]) != whole.npos;
}

}  // namespace

ReportLayout::ReportLayout(const TableReader& table, const ReportColumns& chosen,
                           bool needs_label) {
  for (const std::string& name : chosen.text) {
    const std::size_t column = find_named(table, name, "--text-column");
    text.push_back({column, chosen.text.size() > 1 ? table.columns()[column] : ""});
  }
  if (text.empty()) text = find_text_parts(table);
  for (const FieldNames& field : field_names) {
    if (const auto column = sought(field, chosen).find_in(table)) {
      fields.push_back({field.member, *column});
    }
  }
  if (needs_label && !has(&Report::label)) {
    throw InputError("{}: no label column among {}; name it with --label-column", table.name(),
                     table.listed_columns());
  }
  line = sought_line(chosen).find_in(table);
  for (const std::string& name : chosen.kept)
    kept.push_back(find_named(table, name, "--keep-columns"));
}

bool ReportLayout::has(std::string Report::* member) const {
  return member == &Report::text ||
         std::ranges::find(fields, member, &Field::member) != fields.end();
}

void ReportLayout::join_text(std::span<const std::string_view> cells, std::string& out) const {
  if (text.size() == 1) {
    out = cells[0];
    return;
  }
  const std::string_view whole = text[0].heading.empty() ? cells[0] : "";
  out = whole;
  for (std::size_t part = 0; part < text.size(); ++part) {
    const std::string_view cell = trim(cells[part]);
    // Exports often repeat the report's last section, and our own output has findings as JSON.
    if (cell.empty() || ends_with_section(whole, cell) || cell == "[]" || cell.starts_with("[{"))
      continue;
    if (!out.empty()) out += "\n\n";
    out.append(text[part].heading).append(":\n") += cell;
  }
}

void add_report_names(const ReportColumns& chosen, TableOptions& options) {
  const auto add = [](std::vector<std::string>& to, std::string_view names) {
    std::ranges::copy(split_names(names), std::back_inserter(to));
  };
  options.needed = chosen.text;
  if (chosen.text.empty()) {
    for (const std::string_view grade : text_grades) add(options.needed, grade);
    for (const SectionColumn& section : section_columns) add(options.needed, section.names);
  }
  options.wanted = chosen.kept;
  for (const FieldNames& field : field_names) sought(field, chosen).add_names(options.wanted);
  sought_line(chosen).add_names(options.wanted);
}

void refuse_predicted_labels(const std::string& path, const ReportOptions& options) {
  // A pipe can be read only once.
  std::error_code error;
  if (!options.columns.label.empty() || !std::filesystem::is_regular_file(path, error)) return;
  TableOptions table_options{.encoding = options.encoding, .sheet = options.sheet};
  add_report_names(options.columns, table_options);
  const TableReader table(path, table_options);
  if (!table.find("review_reason") || !table.find("label")) return;
  throw InputError(
      "{}: Clotscan wrote this table, so its labels may be predictions; set --label-column to "
      "none, or to label if people gave them",
      path);
}

}  // namespace clotscan
