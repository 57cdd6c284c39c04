#include "models/risk/reading/units.h"

#include <algorithm>
#include <array>
#include <cstdint>
#include <utility>

#include "corpora/ascii.h"
#include "corpora/table/cell_text.h"
#include "corpora/table/table_reader.h"
#include "models/risk/reading/cells.h"

namespace clotscan::risk {
namespace {

enum class Measure : std::uint8_t {
  mass_per_litre,
  substance_per_litre,
  cells_per_litre,
  share,
  volume,
  mass,
  length,
  time,
  pressure
};

struct Unit {
  std::string_view spellings;  // As unit_key gives them.
  Measure measure;
  double size;
};

constexpr double day = 86'400;

// G/L is both grams and giga-cells once its case is folded; the other unit tells which.
constexpr auto units = std::to_array<Unit>({
    {"g/l mg/ml", Measure::mass_per_litre, 1},
    {"g/dl g% gm/dl g/100ml", Measure::mass_per_litre, 10},
    {"mg/dl", Measure::mass_per_litre, 1e-2},
    {"mg/l ug/ml", Measure::mass_per_litre, 1e-3},
    {"ug/dl", Measure::mass_per_litre, 1e-5},
    {"ug/l ng/ml", Measure::mass_per_litre, 1e-6},
    {"ng/l pg/ml", Measure::mass_per_litre, 1e-9},
    {"mmol/l", Measure::substance_per_litre, 1},
    {"umol/l", Measure::substance_per_litre, 1e-3},
    {"1012/l t/l 106/ul 106/mm3 m/ul mil/ul million/ul /pl", Measure::cells_per_litre, 1e12},
    {"109/l g/l 103/ul 103/mm3 k/ul k/mm3 thou/ul /nl", Measure::cells_per_litre, 1e9},
    {"106/l /ul /mm3 cells/ul cells/mm3", Measure::cells_per_litre, 1e6},
    {"% percent", Measure::share, 0.01},
    {"l/l fraction", Measure::share, 1},
    {"fl um3", Measure::volume, 1},
    {"kg", Measure::mass, 1},
    {"lb lbs", Measure::mass, 0.45359237},
    {"g", Measure::mass, 1e-3},
    {"pg", Measure::mass, 1e-15},
    {"m", Measure::length, 1},
    {"cm", Measure::length, 0.01},
    {"mm", Measure::length, 0.001},
    {"in inches", Measure::length, 0.0254},
    {"s sec secs seconds", Measure::time, 1},
    {"min minutes", Measure::time, 60},
    {"h hr hrs hours", Measure::time, 3600},
    {"d day days", Measure::time, day},
    {"week weeks", Measure::time, 7 * day},
    {"month months", Measure::time, 365.25 / 12 * day},
    {"y yr yrs year years", Measure::time, 365.25 * day},
    {"mmhg", Measure::pressure, 1},
    {"kpa", Measure::pressure, 7.50062},
});

// "×10⁹/L", "10^9/l" and "10E9/L" all give "109/l".
std::string unit_key(std::string_view unit) {
  constexpr auto rewritings =
      std::to_array<std::pair<std::string_view, std::string_view>>({{"μ", "u"},
                                                                    {"mcg", "ug"},
                                                                    {"mcl", "ul"},
                                                                    {"×", ""},
                                                                    {"x10", "10"},
                                                                    {"10e", "10"},
                                                                    {"^", ""},
                                                                    {"*", ""},
                                                                    {"feu", ""}});
  std::string key = column_key(unit);
  for (const auto& [from, to] : rewritings) {
    if (const std::size_t at = key.find(from); at != key.npos) key.replace(at, from.size(), to);
  }
  return key;
}

std::string without_separators(std::string_view name) {
  return std::string(name.substr(0, name.find_last_not_of(" _,") + 1));
}

}  // namespace

bool is_unit(std::string_view text) {
  const std::string key = unit_key(text);
  return std::ranges::any_of(units,
                             [&](const Unit& unit) { return is_among(key, unit.spellings); });
}

std::optional<double> conversion(std::string_view from, std::string_view to,
                                 double grams_per_mmol) {
  const std::string from_key = unit_key(from);
  const std::string to_key = unit_key(to);
  if (from_key == to_key) return 1;
  const auto by_mass = [&](Unit unit) {
    if (unit.measure != Measure::substance_per_litre || grams_per_mmol == 0) return unit;
    return Unit{unit.spellings, Measure::mass_per_litre, unit.size * grams_per_mmol};
  };
  for (const Unit& source : units) {
    if (!is_among(from_key, source.spellings)) continue;
    for (const Unit& wanted : units) {
      if (is_among(to_key, wanted.spellings) &&
          by_mass(source).measure == by_mass(wanted).measure) {
        return by_mass(source).size / by_mass(wanted).size;
      }
    }
  }
  return std::nullopt;
}

NameAndUnit split_unit(std::string_view column) {
  column = trim(column);
  const std::size_t open = column.find_last_of("([");
  if (open != column.npos && open > 0 && (column.ends_with(')') || column.ends_with(']'))) {
    const std::string_view inside = trim(column.substr(open + 1, column.size() - open - 2));
    if (is_unit(inside)) return {without_separators(column.substr(0, open)), std::string(inside)};
  }
  // Without brackets, a short unit could be any word: the D of vitamin D.
  for (std::size_t at = 1; at + 1 < column.size(); ++at) {
    if (column[at] != ' ' && column[at] != '_') continue;
    std::string unit(column.substr(at + 1));
    if (const std::size_t bar = unit.rfind('_'); bar != unit.npos) unit[bar] = '/';
    const bool is_plain = unit.find('/') != unit.npos || is_among(folded(unit), "kg lb lbs cm fl");
    if (is_plain && is_unit(unit)) return {without_separators(column.substr(0, at)), unit};
  }
  return {std::string(column), {}};
}

}  // namespace clotscan::risk
