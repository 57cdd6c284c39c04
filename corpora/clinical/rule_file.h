// The format that measurement_kinds.txt and drug_rules.txt share.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

namespace clotscan {

struct RuleRecord {
  std::size_t line = 0;
  std::vector<std::string> fields;

  // The parts of a field, between semicolons.
  [[nodiscard]] std::vector<std::string_view> list(std::size_t field) const;
};

// A record without `fields` fields is an InputError that names `source` and the line.
std::vector<RuleRecord> rule_records(std::string_view content, std::size_t fields,
                                     std::string_view source);

// The content of one of those two files, as it is built into the program.
std::string_view built_in_rules(std::string_view file);

}  // namespace clotscan
