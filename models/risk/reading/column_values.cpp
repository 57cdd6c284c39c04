#include "models/risk/reading/column_values.h"

#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <map>
#include <optional>
#include <utility>

#include "corpora/ascii.h"
#include "corpora/clinical/encounter.h"
#include "corpora/error.h"
#include "corpora/table/cell_text.h"
#include "models/risk/reading/known_columns.h"
#include "models/risk/reading/units.h"

namespace clotscan::risk {
namespace {

using Quantities = std::vector<std::optional<Quantity>>;

Quantities read_quantities(const TextTable& table, const TextColumn& column) {
  DecimalMark mark = column.decimal_mark();
  if (mark == DecimalMark::unknown) mark = table.decimal_mark;
  Quantities quantities(column.size());
  for (std::size_t row = 0; row < column.size(); ++row) {
    auto& quantity = quantities[row] = Quantity::parse(column[row]);
    if (!quantity || !quantity->ambiguous || quantity->mark == mark) continue;
    if (mark != DecimalMark::unknown) {
      quantity->value = std::round(quantity->value * 1000);
    } else if (quantity->mark == DecimalMark::comma) {
      throw InputError(
          "{}, {}, column {}: its comma could mark decimals or thousands; say --decimal comma or "
          "--decimal point",
          table.source, table.places[row], column.name);
    }
  }
  return quantities;
}

std::string_view likely_unit(const Quantities& quantities, const KnownColumn& known) {
  std::vector<double> bare;
  for (const auto& quantity : quantities) {
    if (quantity && quantity->unit.empty() && quantity->value > 0) bare.push_back(quantity->value);
  }
  if (bare.empty()) return {};
  const auto middle = bare.begin() + (std::ssize(bare) / 2);
  std::ranges::nth_element(bare, middle);
  return known.likely_unit(*middle);
}

// A word after a few of the numbers is a remark, and not the column's unit.
std::string_view usual_unit(const Quantities& quantities) {
  std::map<std::string_view, std::size_t> counts;
  for (const auto& quantity : quantities) {
    if (quantity) ++counts[quantity->unit];
  }
  std::pair<std::size_t, std::string_view> best;
  for (const auto& [unit, count] : counts) {
    if (is_unit(unit) || 2 * count > quantities.size()) best = std::max(best, {count, unit});
  }
  return best.second;
}

void read_numbers(const TextTable& table, const TextColumn& column, ColumnValues& out) {
  const Quantities quantities = read_quantities(table, column);
  const KnownColumn* known = find_known(column.name);
  const std::string stated = split_unit(column.name).unit;
  if (stated.empty() && known != nullptr) out.likely_unit = likely_unit(quantities, *known);
  std::string& unit = out.feature.unit;
  if (unit.empty()) unit = stated;
  if (unit.empty()) unit = out.likely_unit;
  if (unit.empty()) unit = usual_unit(quantities);

  std::map<std::string_view, std::optional<double>> factors;
  for (std::size_t row = 0; row < column.size(); ++row) {
    const auto& quantity = quantities[row];
    if (!quantity) {
      if (!is_blank(column[row]) && folded(column[row]) != "none") {
        out.faults.push_back({row, Fault::unreadable});
      }
      continue;
    }
    const std::string_view own = quantity->unit.empty() ? stated : quantity->unit;
    const auto [place, is_new] = factors.try_emplace(own, 1);
    std::optional<double>& factor = place->second;
    if (is_new && !own.empty()) {
      factor = conversion(own, unit, known != nullptr ? known->grams_per_mmol : 0);
    }
    if (factor) {
      out.values[row] = static_cast<float>(quantity->value * *factor);
    } else {
      out.faults.push_back({row, Fault::other_unit});
    }
  }
}

void read_flags(const TextColumn& column, ColumnValues& out) {
  const bool is_sex = find_known(column.name) == &sex_column;
  for (std::size_t row = 0; row < column.size(); ++row) {
    // Its F is not false.
    const bool is_female = is_sex && level_of(column[row], true) == "female";
    if (const auto answer = read_yes_no(column[row]); answer && !is_female) {
      out.values[row] = *answer ? 1 : 0;
    } else if (!is_blank(column[row])) {
      out.faults.push_back({row, Fault::unreadable});
    }
  }
}

void read_levels(const TextColumn& column, ColumnValues& out) {
  std::vector<std::string> levels = out.feature.levels;
  const bool is_sex = find_known(column.name) == &sex_column;
  // A stored model may have its table's own words for the sexes.
  if (is_sex) {
    for (std::string& level : levels) level = level_of(level, true);
  }
  for (std::size_t row = 0; row < column.size(); ++row) {
    if (is_blank(column[row])) continue;
    auto found = std::ranges::find(levels, level_of(column[row], is_sex));
    if (found == levels.end()) found = std::ranges::find(levels, other_level);
    if (found == levels.end()) {
      out.faults.push_back({row, Fault::unknown_level});
    } else {
      out.values[row] = static_cast<float>(found - levels.begin());
    }
  }
}

// The limits of what is possible, in the feature's unit.
std::pair<double, double> possible_range(const FeatureInfo& feature) {
  if (const KnownColumn* known = find_known(feature.name)) {
    const auto factor = feature.unit.empty() || known->units[0].empty()
                            ? 1
                            : conversion(known->units[0], feature.unit, known->grams_per_mmol);
    if (factor) return {known->lowest * *factor, known->highest * *factor};
  }
  return {-HUGE_VAL, HUGE_VAL};
}

bool is_code(float value) {
  constexpr std::array<float, 7> codes{-9999, -999, -99, 999, 9999, 99999, 999999};
  return std::ranges::count(codes, value) > 0;
}

}  // namespace

std::string_view describe(Fault fault) {
  constexpr std::array<std::string_view, 4> words{
      "unreadable", "in a unit that cannot be converted", "of an unknown category", "impossible"};
  return words[static_cast<std::size_t>(fault)];
}

std::vector<float> ColumnValues::present() const {
  std::vector<float> sorted = values;
  std::erase_if(sorted, [](float value) { return std::isnan(value); });
  std::ranges::sort(sorted);
  return sorted;
}

std::string level_of(std::string_view cell, bool is_sex) {
  std::string level = folded(cell);
  if (const Sex sex = is_sex ? parse_sex(level) : Sex::unknown; sex != Sex::unknown)
    return std::string(name(sex));
  if (const auto code = Quantity::parse(level);
      code && code->unit.empty() && level.find_first_not_of("0123456789.,") == level.npos) {
    return number_text(code->value);
  }
  if (is_among(level, "y yes true")) return "yes";
  if (is_among(level, "n no false")) return "no";
  return level;
}

ColumnValues read_values(const TextTable& table, const TextColumn& column, FeatureInfo feature) {
  ColumnValues out{.feature = std::move(feature), .values = std::vector(column.size(), missing)};
  switch (out.feature.kind) {
    case FeatureKind::number:
      read_numbers(table, column, out);
      break;
    case FeatureKind::flag:
      read_flags(column, out);
      break;
    case FeatureKind::category:
      read_levels(column, out);
      break;
  }
  return out;
}

std::vector<std::size_t> impossible_rows(const ColumnValues& column) {
  if (column.feature.kind != FeatureKind::number) return {};
  const auto [lowest, highest] = possible_range(column.feature);
  float least = HUGE_VALF;
  float most = -HUGE_VALF;
  for (const float value : column.values) {
    if (std::isnan(value) || is_code(value)) continue;
    least = std::min(least, value);
    most = std::max(most, value);
  }
  // A code lies further from the other values than they do from 0 and from each other.
  const float reach = std::max({most - least, std::abs(least), std::abs(most)});
  std::vector<std::size_t> rows;
  for (std::size_t row = 0; row < column.values.size(); ++row) {
    const float value = column.values[row];
    const bool is_apart = value < least - reach || value > most + reach;
    if (value < lowest || value > highest || (is_code(value) && is_apart)) rows.push_back(row);
  }
  return rows;
}

void set_missing(ColumnValues& column, const std::vector<std::size_t>& rows, Fault fault) {
  for (const std::size_t row : rows) {
    column.values[row] = missing;
    column.faults.push_back({row, fault});
  }
}

void note_faults(const TextTable& table, const ColumnValues& column,
                 std::vector<std::string>& notes) {
  constexpr std::size_t most_listed = 20;
  std::map<Fault, std::vector<std::string_view>> places;
  for (const auto [row, fault] : column.faults) places[fault].push_back(table.places[row]);
  for (auto& [fault, list] : places) {
    const std::size_t count = list.size();
    list.resize(std::min(count, most_listed));
    notes.push_back(fmt::format("{}: {} {} {}, and treated as missing ({}{}).", column.feature.name,
                                count, count == 1 ? "value is" : "values are", describe(fault),
                                fmt::join(list, ", "), count > most_listed ? ", ..." : ""));
  }
}

}  // namespace clotscan::risk
