#include "models/risk/reading/text_table.h"

#include <algorithm>
#include <set>

#include "corpora/clinical/measurement_text.h"
#include "corpora/error.h"
#include "corpora/table/cell_text.h"
#include "models/risk/reading/known_columns.h"
#include "models/risk/reading/units.h"

namespace clotscan::risk {
namespace {

template <typename Matches>
const TextColumn* only_match(const TextTable& table, std::string_view name, Matches matches) {
  const TextColumn* found = nullptr;
  for (const TextColumn& column : table.columns) {
    if (!matches(column.name)) continue;
    if (found != nullptr) {
      throw InputError(R"({}: columns "{}" and "{}" could both be {}; rename or remove one)",
                       table.source, found->name, column.name, name);
    }
    found = &column;
  }
  return found;
}

// A row under the header may hold the units, which then join the names. False if it is data.
bool take_units(std::span<const std::string_view> cells, TextTable& table) {
  std::vector<std::string> units;
  for (const std::string_view cell : cells) {
    std::string& unit = units.emplace_back(narrowed(cell));
    std::erase_if(
        unit, [](char c) { return std::string_view("()[]").find(c) != std::string_view::npos; });
    if (is_unit(unit)) continue;
    if (Quantity::parse(unit)) return false;
    unit.clear();
  }
  // A single letter could be a category, as M is.
  if (std::ranges::none_of(units, [](auto& unit) { return unit.size() > 1 || unit == "%"; }))
    return false;
  for (std::size_t i = 0; i < units.size(); ++i) {
    std::string& name = table.columns[i].name;
    if (!name.ends_with(units[i]) && split_unit(name).unit.empty()) name += " (" + units[i] + ")";
  }
  return true;
}

DecimalMark agreed_mark(const TextTable& table) {
  std::set<DecimalMark> marks;
  for (const TextColumn& column : table.columns) marks.insert(column.decimal_mark());
  marks.erase(DecimalMark::unknown);
  return marks.size() == 1 ? *marks.begin() : DecimalMark::unknown;
}

}  // namespace

DecimalMark TextColumn::decimal_mark() const {
  constexpr std::ptrdiff_t enough = 50;
  std::ptrdiff_t lead_of_points = 0;
  for (std::size_t row = 0; row < size() && std::abs(lead_of_points) < enough; ++row) {
    if ((*this)[row].find_first_of(".,") == std::string_view::npos) continue;
    const auto quantity = Quantity::parse((*this)[row]);
    if (!quantity || quantity->ambiguous || quantity->mark == DecimalMark::unknown) continue;
    lead_of_points += quantity->mark == DecimalMark::point ? 1 : -1;
  }
  if (lead_of_points == 0) return DecimalMark::unknown;
  return lead_of_points > 0 ? DecimalMark::point : DecimalMark::comma;
}

const TextColumn* TextTable::find(std::string_view name) const {
  const std::string key = column_key(name);
  if (const auto* same =
          only_match(*this, name, [&](auto& other) { return column_key(other) == key; })) {
    return same;
  }
  const KnownColumn* known = find_known(name);
  const std::string bare = column_key(split_unit(name).name);
  return only_match(*this, name, [&](const std::string& other) {
    return find_known(other) == known &&
           (known != nullptr || column_key(split_unit(other).name) == bare);
  });
}

const TextColumn& TextTable::require(std::string_view name, std::string_view option) const {
  if (const TextColumn* column = find(name)) return *column;
  throw InputError("{}: no column \"{}\" among {}; check {}", source, name, listed_columns, option);
}

TextTable read_text_table(const std::string& path, const TableOptions& options,
                          DecimalMark decimal_mark) {
  TableReader reader(path, options);
  TextTable table{.source = reader.name(), .listed_columns = reader.listed_columns()};
  for (const std::string& name : reader.columns()) table.columns.emplace_back(narrowed(name));
  const std::string before_place = table.source + ", ";
  for (bool is_first = true; reader.next(); is_first = false) {
    if (is_first && take_units(reader.row(), table)) continue;
    for (std::size_t i = 0; i < table.columns.size(); ++i) {
      table.columns[i].add(narrowed(reader.row()[i]));
    }
    const std::string place = reader.place();
    table.places.add(place.substr(place.starts_with(before_place) ? before_place.size() : 0));
  }
  table.notes = reader.notes();
  table.decimal_mark = decimal_mark == DecimalMark::unknown ? agreed_mark(table) : decimal_mark;
  return table;
}

TextTable make_row_table(const std::vector<std::pair<std::string, std::string>>& cells) {
  TextTable table;
  for (const auto& [name, cell] : cells) table.columns.emplace_back(name).add(narrowed(cell));
  table.places.add("row 1");
  table.decimal_mark = agreed_mark(table);
  return table;
}

}  // namespace clotscan::risk
