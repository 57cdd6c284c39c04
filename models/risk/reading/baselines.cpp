#include "models/risk/reading/baselines.h"

#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <optional>

#include "corpora/table/table_reader.h"
#include "models/risk/reading/cells.h"
#include "models/risk/reading/units.h"
#include "models/risk/scores/clinical_score.h"

namespace clotscan::risk {
namespace {

using ItemColumns = std::map<std::string_view, std::size_t>;

std::optional<ScorePoints> recorded_total(const FeatureTable& table, const ClinicalScore& score) {
  const std::string name = column_key(score.name);
  for (std::size_t column = 0; column < table.features.size(); ++column) {
    const FeatureInfo& feature = table.features[column];
    const std::string key = column_key(feature.name);
    if (feature.kind != FeatureKind::number || (key != name && key != name + "score")) continue;
    ScorePoints total{.name = std::string(score.name),
                      .note = fmt::format("From the column {}.", feature.name)};
    for (std::size_t row = 0; row < table.values.rows(); ++row) {
      total.points.push_back(table.values.row(row).values[column]);
    }
    return total;
  }
  return std::nullopt;
}

// A category's levels say yes or no, or else nothing.
double item_value(const FeatureInfo& feature, float value) {
  if (feature.kind != FeatureKind::category || std::isnan(value)) return value;
  const auto answer = read_yes_no(feature.levels[static_cast<std::size_t>(value)]);
  return answer ? static_cast<double>(*answer) : NAN;
}

std::optional<ScorePoints> from_items(const FeatureTable& table, const ClinicalScore& whole,
                                      const ItemColumns& columns) {
  ClinicalScore score = whole;
  for (ClinicalScore::Criterion& criterion : score.criteria) {
    std::erase_if(criterion,
                  [&](const auto& condition) { return !columns.contains(condition.item); });
  }
  std::erase_if(score.criteria, [](const auto& criterion) { return criterion.empty(); });
  if (2 * score.criteria.size() < whole.criteria.size()) return std::nullopt;

  ScorePoints result{.name = std::string(whole.name)};
  std::vector<std::string_view> absent = whole.items();
  std::erase_if(absent, [&](std::string_view item) { return columns.contains(item); });
  if (!absent.empty()) {
    result.name += " (partial)";
    result.note =
        fmt::format("Not the published score: the table lacks {}.", fmt::join(absent, ", "));
  }
  ScoreItems items;
  for (std::size_t row = 0; row < table.values.rows(); ++row) {
    for (const auto& [item, column] : columns) {
      items[std::string(item)] =
          item_value(table.features[column], table.values.row(row).values[column]);
    }
    const std::optional<int> points = score.score(items).exact();
    result.points.push_back(points ? static_cast<double>(*points) : NAN);
  }
  return result;
}

}  // namespace

std::vector<ScorePoints> clinical_baselines(const FeatureTable& table) {
  ItemColumns columns;
  for (std::size_t column = 0; column < table.features.size(); ++column) {
    if (const auto item = score_item_of(split_unit(table.features[column].name).name)) {
      columns.emplace(*item, column);
    }
  }
  std::vector<ScorePoints> baselines;
  for (const ClinicalScore& score : clinical_scores()) {
    auto points = recorded_total(table, score);
    if (!points) points = from_items(table, score, columns);
    if (points) baselines.push_back(std::move(*points));
  }
  return baselines;
}

}  // namespace clotscan::risk
