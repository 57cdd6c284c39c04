// The pieces of text that measurements and drug orders share: numbers, units, and the data files.
#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace clotscan {

// Reads the numbers of one table, which share a decimal sign.
class MeasuredNumbers {
 public:
  // Reads "0.5", "0,5", "1,234.5" and "<0.5". Unset for anything else. "1,234" is an InputError,
  // without a place, unless an earlier number has shown which sign is the decimal one.
  std::optional<double> read(std::string_view text);

 private:
  std::optional<double> read_with_comma(std::string_view text);

  char decimal_sign_ = '\0';
};

// "12 500" gives "12500", whichever space it has.
std::string without_thousands_spaces(std::string_view text);

std::string lower_case(std::string_view text);

// What the spellings of one unit share: "Deg. F", "°F" and "[degF]" give "f".
std::string unit_key(std::string_view unit);

// A record of measurement_kinds.txt or drug_rules.txt.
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
