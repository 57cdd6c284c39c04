#include "models/risk/reading/known_columns.h"

#include <algorithm>
#include <cmath>
#include <initializer_list>
#include <string>

#include "corpora/ascii.h"
#include "corpora/table/table_reader.h"
#include "models/risk/reading/cells.h"
#include "models/risk/reading/units.h"

namespace clotscan::risk {
namespace {

constexpr std::array<std::string_view, 3> cells{"10^9/L", "/µL"};
constexpr std::array<std::string_view, 3> share{"%", "fraction"};
constexpr double haemoglobin_grams_per_mmol = 16.11;

// The limits are wide on purpose: they catch a slipped decimal point, and not a sick patient.
constexpr auto known = std::to_array<KnownColumn>({
    {"sex gender", {}, 1, 0, 9},
    {"day1score day1symptomscore symptomscoreday1 scoreday1 d1score baselinescore "
     "baselinesymptomscore admissionscore admissionsymptomscore initialscore",
     {},
     6,
     0,
     1000},
    {"dischargescore dischargesymptomscore symptomscoredischarge scoredischarge scoreatdischarge "
     "symptomscoreatdischarge finalscore",
     {},
     2,
     0,
     1000},
    {"age ageyears", {"years"}, 60, 0, 125},
    {"height", {"cm", "m", "in"}, 168, 20, 280},
    {"weight bodyweight", {"kg"}, 70, 0.3, 1000},
    {"bmi bodymassindex", {}, 26, 7, 200},
    {"rbc redbloodcell redbloodcells redcell redcells erythrocyte erythrocytes",
     {"10^12/L", "/µL"},
     4.3,
     0.3,
     12},
    {"hgb hb hemoglobin haemoglobin", {"g/L", "g/dL"}, 125, 20, 280, haemoglobin_grams_per_mmol},
    {"hct pcv hematocrit haematocrit", share, 38, 5, 85},
    {"mcv meancorpuscularvolume meancellvolume", {"fL"}, 90, 35, 180},
    {"mch meancorpuscularhemoglobin meancorpuscularhaemoglobin", {"pg"}, 30, 8, 70},
    {"mchc meancorpuscularhemoglobinconcentration meancorpuscularhaemoglobinconcentration",
     {"g/L", "g/dL"},
     335,
     150,
     550,
     haemoglobin_grams_per_mmol},
    {"rdwcv rcv rdw redcelldistributionwidth", share, 13.5, 5, 60},
    {"rdwsd rsd", {"fL"}, 44, 20, 160},
    {"plt platelet platelets thrombocytes", cells, 230, 0, 5000},
    {"mpv meanplateletvolume", {"fL"}, 10, 3, 30},
    {"pdw plateletdistributionwidth", {"fL"}, 13, 3, 100},
    // PCT is also procalcitonin, whose values must survive.
    {"pct plateletcrit", {"%"}, 0.2, 0, 1000},
    {"plcr plateletlargecellratio", share, 30, 0, 100},
    {"wbc whitebloodcell whitebloodcells whitecell whitecells leukocyte leukocytes leucocytes",
     cells, 7.5, 0, 900},
    {"neut neu ne anc neutrophil neutrophils", cells, 5, 0, 500},
    {"lymph lym ly alc lymphocyte lymphocytes", cells, 1.6, 0, 900},
    {"mono mon mo monocyte monocytes", cells, 0.5, 0, 200},
    {"eo eos eosinophil eosinophils", cells, 0.15, 0, 200},
    {"baso bas ba basophil basophils", cells, 0.03, 0, 100},
    {"neut% neu% ne% neutrophil% neutrophils%", share, 65, 0, 100},
    {"lymph% lym% ly% lymphocyte% lymphocytes%", share, 22, 0, 100},
    {"mono% mon% mo% monocyte% monocytes%", share, 7, 0, 100},
    {"eo% eos% eosinophil% eosinophils%", {"%"}, 1.5, 0, 100},
    {"baso% bas% ba% basophil% basophils%", {"%"}, 0.4, 0, 100},
    {"pt prothrombintime", {"s"}, 12.5, 5, 200},
    {"inr ptinr", {}, 1, 0.3, 30},
    {"aptt ptt activatedpartialthromboplastintime", {"s"}, 31, 8, 300},
    {"tt thrombintime", {"s"}, 18, 5, 300},
    {"fbg fib fibrinogen", {"g/L", "mg/dL"}, 3.3, 0, 25},
    {"dd ddimer", {"mg/L", "ng/mL"}, 1.5, 0, 1000},
    {"fdp fibrindegradationproducts", {"mg/L"}, 8, 0, 3000},
});

const KnownColumn* with_name(std::string_view key) {
  const auto* found =
      std::ranges::find_if(known, [&](const auto& column) { return is_among(key, column.names); });
  return found == known.end() ? nullptr : found;
}

bool drop_ending(std::string& key, std::initializer_list<std::string_view> endings) {
  for (const std::string_view ending : endings) {
    if (key.size() <= ending.size() || !key.ends_with(ending)) continue;
    key.resize(key.size() - ending.size());
    return true;
  }
  return false;
}

}  // namespace

constinit const KnownColumn& sex_column = known[0];
constinit const KnownColumn& first_score_column = known[1];
constinit const KnownColumn& discharge_score_column = known[2];

std::string_view KnownColumn::likely_unit(double median) const {
  const auto distance = [&](std::string_view unit) {
    const auto factor = unit.empty() ? std::nullopt : conversion(unit, units[0]);
    return factor ? std::abs(std::log(median * *factor / typical)) : HUGE_VAL;
  };
  return std::ranges::min(units, {}, distance);
}

const KnownColumn* find_known(std::string_view column) {
  const auto [name, unit] = split_unit(column);
  std::string key = column_key(name);
  std::erase_if(key, [](char c) { return c == '(' || c == ')'; });
  if (drop_ending(key, {"%", "pct", "percent", "percentage"}) || conversion(unit, "%")) {
    if (const KnownColumn* percentage = with_name(key + '%')) return percentage;
  }
  drop_ending(key, {"#", "absolutevalue", "absolutecount", "absolute", "abs", "count"});
  constexpr std::string_view absolute = "absolute";
  return with_name(key.starts_with(absolute) ? key.substr(absolute.size()) : key);
}

}  // namespace clotscan::risk
