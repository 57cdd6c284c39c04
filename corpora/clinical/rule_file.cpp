#include "corpora/clinical/rule_file.h"

#include <algorithm>
#include <ranges>
#include <span>

#include "corpora/embedded_file.h"
#include "corpora/error.h"
#include "corpora/table/cell_text.h"

namespace clotscan {

std::span<const EmbeddedFile> clinical_rule_files();

namespace {

std::vector<std::string_view> split(std::string_view text, char separator) {
  std::vector<std::string_view> parts;
  for (const auto part : std::views::split(text, separator)) {
    parts.emplace_back(part.begin(), part.end());
  }
  return parts;
}

}  // namespace

std::vector<std::string_view> RuleRecord::list(std::size_t field) const {
  std::vector<std::string_view> parts;
  for (const std::string_view part : split(fields[field], ';')) {
    if (!trim(part).empty()) parts.push_back(trim(part));
  }
  return parts;
}

std::vector<RuleRecord> rule_records(std::string_view content, std::size_t fields,
                                     std::string_view source) {
  std::vector<RuleRecord> records;
  std::size_t number = 0;
  for (const std::string_view line : split(content, '\n')) {
    ++number;
    if (trim(line).empty() || trim(line).starts_with('#')) continue;
    if (records.empty() || !line.starts_with(' ')) records.push_back({number, {""}});
    for (const char c : line) {
      if (c == '|') {
        records.back().fields.emplace_back();
      } else {
        records.back().fields.back() += c;
      }
    }
  }
  for (RuleRecord& record : records) {
    if (record.fields.size() != fields) {
      throw InputError("{}, line {}: {} fields where {} are needed; separate them with |", source,
                       record.line, record.fields.size(), fields);
    }
    for (std::string& field : record.fields) field = std::string(trim(field));
  }
  return records;
}

std::string_view built_in_rules(std::string_view file) {
  return std::ranges::find(clinical_rule_files(), file, &EmbeddedFile::name)->content;
}

}  // namespace clotscan
