#include "models/risk/scores/clinical_score.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <utility>

#include "corpora/table/table_reader.h"

namespace clotscan {
namespace {

// Other names for an item, which mean the same and nothing broader: "cancer" may be long cured.
constexpr auto other_names = std::to_array<std::pair<std::string_view, std::string_view>>({
    {"age_years", "age"},
    {"body_mass_index", "bmi"},
    {"prior_vte", "previous_vte"},
    {"vte_history", "previous_vte"},
    {"history_of_vte", "previous_vte"},
    {"known_thrombophilia", "thrombophilia"},
    {"current_cancer", "active_cancer"},
    {"lower_limb_paralysis", "leg_paralysis"},
    {"immobilized_7_days", "immobile_7_days"},
    {"immobilised_7_days", "immobile_7_days"},
    {"icu", "icu_stay"},
    {"icu_ccu_stay", "icu_stay"},
    {"pitting_edema", "pitting_oedema"},
    {"central_venous_access", "central_line"},
});

ScoreRange range_of(const ClinicalScore::Criterion& criterion, const ScoreItems& items) {
  int sure = 0;
  int most = 0;
  int penalty = 0;  // Wells takes points off.
  for (const auto& [item, points, from] : criterion) {
    const auto found = items.find(item);
    if (found == items.end() || std::isnan(found->second)) {
      most = std::max(most, points);
      penalty = std::min(penalty, points);
    } else if (found->second >= from) {
      sure = points < 0 ? points : std::max(sure, points);
    }
  }
  const int low = sure + penalty;
  const int high = sure < 0 ? sure : std::max(sure, most);
  return {.low = low, .high = high};
}

}  // namespace

std::optional<std::string_view> score_item_of(std::string_view column) {
  static const auto by_key = [] {
    std::map<std::string, std::string_view> items;
    for (const ClinicalScore& score : clinical_scores()) {
      for (const std::string_view item : score.items()) items.emplace(column_key(item), item);
    }
    for (const auto& [name, item] : other_names) items.emplace(column_key(name), item);
    return items;
  }();
  const auto found = by_key.find(column_key(column));
  return found == by_key.end() ? std::nullopt : std::optional(found->second);
}

ScoreRange ClinicalScore::score(const ScoreItems& items) const {
  ScoreRange total;
  for (const Criterion& criterion : criteria) {
    const ScoreRange part = range_of(criterion, items);
    total.low += part.low;
    total.high += part.high;
  }
  return total;
}

std::optional<bool> ClinicalScore::at_risk(const ScoreRange& range) const {
  if (range.low >= at_risk_from) return true;
  return range.high < at_risk_from ? std::optional(false) : std::nullopt;
}

std::vector<std::string_view> ClinicalScore::items() const {
  std::vector<std::string_view> names;
  for (const Criterion& criterion : criteria) {
    for (const Condition& condition : criterion) {
      if (std::ranges::count(names, condition.item) == 0) names.push_back(condition.item);
    }
  }
  return names;
}

}  // namespace clotscan
