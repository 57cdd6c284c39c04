#include "tools/workspace/watching/results.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "corpora/table/table_reader.h"
#include "models/risk/reading/known_columns.h"
#include "models/risk/reading/units.h"
#include "models/risk/warning/charts.h"

namespace clotscan::workspace {
namespace {

constexpr auto blood_count = std::to_array<std::string_view>(
    {"RBC",  "HGB", "HCT",  "MCV",   "MCH",    "MCHC",  "RDW-CV", "RDW-SD",
     "PLT",  "MPV", "PDW",  "PCT",   "P-LCR",  "WBC",   "NEUT",   "LYMPH",
     "MONO", "EO",  "BASO", "NEUT%", "LYMPH%", "MONO%", "EO%",    "BASO%"});

// The LOINC codes of those that measurement_kinds.txt does not list, and of the thrombin time.
constexpr auto coded_columns =
    std::to_array<std::pair<std::string_view, std::string_view>>({{"21000-5", "RDW-SD"},
                                                                  {"32623-1", "MPV"},
                                                                  {"32207-3", "PDW"},
                                                                  {"51637-7", "PCT"},
                                                                  {"48386-7", "P-LCR"},
                                                                  {"3243-3", "TT"}});

// The name under which a table would hold it. Empty if it only seems to be a known column: white
// cells under another code may be those of urine, and a PCT in ng/mL is procalcitonin.
std::string column_of(const Measurement& measurement, const MeasurementKind& kind) {
  if (kind.known) return kind.name == "d_dimer_feu" ? "d_dimer" : kind.name;
  const auto* coded =
      std::ranges::find(coded_columns, measurement.code, [](const auto& one) { return one.first; });
  if (coded != coded_columns.end()) return std::string(coded->second);
  std::string column(measurement.name.empty() ? measurement.code : measurement.name);
  if (risk::is_unit(measurement.unit)) column += fmt::format(" ({})", measurement.unit);
  const risk::KnownColumn* known = risk::find_known(column);
  if (known == nullptr || known->units[0].empty()) return column;
  const bool fits = measurement.unit.empty() || risk::conversion(measurement.unit, known->units[0]);
  return fits && measurement.code.empty() ? column : "";
}

}  // namespace

std::span<const std::string_view> blood_count_columns() { return blood_count; }

std::string result_key(std::string_view column) {
  if (const risk::KnownColumn* known = risk::find_known(column)) {
    return std::string(known->names.substr(0, known->names.find(' ')));
  }
  const std::string name = risk::split_unit(column).name;
  if (const auto item = score_item_of(name)) return column_key(*item);
  const MeasurementKind kind = measurement_kind(name, "", "");
  return column_key(kind.known ? kind.name : name);
}

ResultReader::Spelling ResultReader::spell(const Measurement& measurement) {
  const MeasurementKind kind =
      measurement_kind(measurement.name, measurement.code, measurement.unit);
  const std::string column = column_of(measurement, kind);
  if (column.empty()) return {};
  Spelling spelling{.key = result_key(column), .lasts = kind.role == MeasurementRole::fixed};
  // Without a stated unit the number stays as it is, and the table's checks of scale judge it.
  if (measurement.unit.empty()) return spelling;
  spelling.unit = measurement.unit;
  if (kind.known && kind.convertible) {
    spelling.unit = kind.unit;
    spelling.factor = kind.factor;
    spelling.offset = kind.offset;
  }
  // "points", "ratio" and their like are no units to a table.
  if (kind.convertible && !risk::is_unit(spelling.unit)) spelling.unit.clear();
  return spelling;
}

void ResultReader::add(const Measurement& measurement, const risk::warning::Stay& stay,
                       risk::warning::Elapsed at, Results& latest) {
  const auto [taken, known] = risk::warning::timing_of(measurement, stay);
  if (!measurement.value || known > at) return;
  std::string written(measurement.name);
  written.append("\n").append(measurement.code).append("\n").append(measurement.unit);
  const auto [place, is_new] = spellings_.try_emplace(std::move(written));
  if (is_new) place->second = spell(measurement);
  const auto& [key, unit, factor, offset, lasts] = place->second;
  if (key.empty() || (!lasts && at - taken >= result_holds)) return;
  const auto [kept, is_first] = latest.try_emplace(key);
  if (!is_first && taken < kept->second.taken) return;
  kept->second = {fmt::format("{:.7g}{}{}", (*measurement.value * factor) + offset,
                              unit.empty() ? "" : " ", unit),
                  taken, lasts};
}

Cells stay_cells(const risk::warning::Stay& stay) {
  const Encounter& encounter = stay.encounter;
  const auto previous = stay.history.find("previous_vte");
  // Most patients have no earlier stay, and a column that is mostly unknown would be dropped.
  const bool on_record = previous != stay.history.end() && previous->second > 0;
  Cells cells{{"age", encounter.age ? fmt::format("{:.7g} years", *encounter.age) : ""},
              {"sex", std::string(name(encounter.sex))},
              {"previousvteonrecord", on_record ? "yes" : "no"}};
  for (const auto& [item, value] : stay.history) cells[column_key(item)] = value > 0 ? "yes" : "no";
  return cells;
}

}  // namespace clotscan::workspace
