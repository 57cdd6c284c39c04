#include "corpora/clinical/measurement_kinds.h"

#include <algorithm>
#include <array>
#include <map>
#include <utility>
#include <vector>

#include "corpora/clinical/measurement_text.h"
#include "corpora/clinical/rule_file.h"
#include "corpora/table/cell_text.h"
#include "corpora/table/table_reader.h"

namespace clotscan {
namespace {

// A kind under one of its names.
struct Entry {
  MeasurementKind kind;
  std::map<std::string, std::pair<double, double>> conversions;  // By unit_key().
  std::string unstated_unit;
};

std::pair<std::string_view, std::string_view> cut_at(char sign, std::string_view text) {
  const std::size_t at = text.find(sign);
  return {trim(text.substr(0, at)), at == text.npos ? "" : trim(text.substr(at + 1))};
}

std::pair<double, double> two_numbers(std::string_view text) {
  const auto [first, second] = cut_at(' ', text);
  return {first.empty() ? 1 : parse_number<double>(first).value(),
          second.empty() ? 0 : parse_number<double>(second).value()};
}

ValueRange range_of(std::string_view text) {
  const auto [low, high] = two_numbers(text);
  return {low, high};
}

Entry entry_of(const RuleRecord& record) {
  constexpr std::array<std::string_view, 4> roles{"vital", "lab", "fixed", "output"};
  const auto role = std::ranges::find(roles, record.fields[1]) - roles.begin();
  Entry entry{.kind = {.name = record.fields[0],
                       .unit = std::string(record.list(2).front()),
                       .role = static_cast<MeasurementRole>(role),
                       .known = true,
                       .possible = range_of(record.fields[3])}};
  if (!record.fields[4].empty()) entry.kind.usual = range_of(record.fields[4]);
  for (const std::string_view written : record.list(2)) {
    const auto [unit, numbers] = cut_at('=', written);
    entry.conversions.emplace(unit_key(unit), two_numbers(numbers));
  }
  return entry;
}

// By column_key() of each name, in the file's order.
std::multimap<std::string, Entry> read_entries() {
  constexpr std::string_view file = "measurement_kinds.txt";
  std::multimap<std::string, Entry> entries;
  for (const RuleRecord& record : rule_records(built_in_rules(file), 6, file)) {
    Entry entry = entry_of(record);
    std::vector<std::string_view> names = record.list(5);
    names.emplace_back(record.fields[0]);
    for (const std::string_view written : names) {
      const auto [name, unit] = cut_at('=', written);
      entry.unstated_unit = unit.empty() ? entry.kind.unit : unit;
      entries.emplace(column_key(name), entry);
    }
  }
  return entries;
}

}  // namespace

std::string own_name(std::string_view name, std::string_view code, std::string_view unit) {
  std::string own = lower_case(name.empty() ? code : name);
  if (!name.empty() && !code.empty()) own.append(" ") += code;
  if (const std::string key = unit_key(unit); !key.empty()) own += " (" + key + ")";
  return own;
}

MeasurementKind measurement_kind(std::string_view name, std::string_view code,
                                 std::string_view unit) {
  static const std::multimap<std::string, Entry> entries = read_entries();
  const auto [first, last] = entries.equal_range(column_key(code.empty() ? name : code));
  if (first == last) return {.name = own_name(name, code, unit)};
  for (auto found = first; found != last; ++found) {
    const Entry& entry = found->second;
    const auto conversion =
        entry.conversions.find(unit_key(unit.empty() ? entry.unstated_unit : unit));
    if (conversion == entry.conversions.end()) continue;
    MeasurementKind kind = entry.kind;
    std::tie(kind.factor, kind.offset) = conversion->second;
    return kind;
  }
  MeasurementKind kind = first->second.kind;
  kind.convertible = false;
  return kind;
}

}  // namespace clotscan
