#include "models/risk/reading/baselines.h"

#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <optional>

#include "corpora/ascii.h"
#include "corpora/table/table_reader.h"
#include "models/risk/reading/cells.h"
#include "models/risk/reading/units.h"
#include "models/risk/scores/clinical_score.h"

namespace clotscan::risk {
namespace {

using ItemColumns = std::map<std::string_view, std::size_t>;

bool names_total(std::string_view column, const ClinicalScore& score) {
  const std::string key = column_key(column);
  const std::string name = column_key(score.name);
  return key.starts_with(name) &&
         is_among(key.substr(name.size()), " score total totalscore points");
}

std::optional<ScorePoints> recorded_total(const FeatureTable& table, const ClinicalScore& score) {
  for (std::size_t column = 0; column < table.features.size(); ++column) {
    const FeatureInfo& feature = table.features[column];
    if (feature.kind != FeatureKind::number || !names_total(feature.name, score)) continue;
    ScorePoints total{.name = std::string(score.name),
                      .note = fmt::format("From the column {}.", feature.name)};
    for (std::size_t row = 0; row < table.values.rows(); ++row) {
      total.points.push_back(table.values.row(row).values[column]);
    }
    return total;
  }
  return std::nullopt;
}

// What a cell says as a number: a category's levels are codes, or yes and no, or else nothing.
double code_of(const FeatureInfo& feature, float value) {
  if (feature.kind != FeatureKind::category || std::isnan(value)) return value;
  const std::string& level = feature.levels[static_cast<std::size_t>(value)];
  if (const auto answer = read_yes_no(level)) return static_cast<double>(*answer);
  const auto code = Quantity::parse(level);
  return code && code->unit.empty() ? code->value : NAN;
}

std::vector<double> item_values(const FeatureTable& table, std::string_view item,
                                std::size_t column) {
  const FeatureInfo& feature = table.features[column];
  const double factor =
      item == "age" && !feature.unit.empty() ? conversion(feature.unit, "years").value_or(NAN) : 1;
  std::vector<double> values(table.values.rows());
  for (std::size_t row = 0; row < values.size(); ++row) {
    values[row] = factor * code_of(feature, table.values.row(row).values[column]);
  }
  if (is_among(item, "age bmi d_dimer_times_limit")) return values;
  // Other codes than 0 and 1 say nothing: 9 is often "unknown", and beside a 2, 1 could be either.
  const bool is_one_or_two =
      std::ranges::count(values, 2) > 0 && std::ranges::count(values, 0) == 0;
  std::ranges::replace_if(
      values, [&](double value) { return is_one_or_two || (value != 0 && value != 1); }, NAN);
  return values;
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
  std::map<std::string, std::vector<double>> values;
  for (const auto& [item, column] : columns) values.emplace(item, item_values(table, item, column));
  ScoreItems items;
  for (std::size_t row = 0; row < table.values.rows(); ++row) {
    for (const auto& [item, all] : values) items[item] = all[row];
    const std::optional<int> points = score.score(items).exact();
    result.points.push_back(points ? static_cast<double>(*points) : NAN);
  }
  return result;
}

}  // namespace

bool bears_on_a_score(std::string_view column) {
  return score_item_of(split_unit(column).name) ||
         std::ranges::any_of(clinical_scores(), [&](const ClinicalScore& score) {
           return names_total(column, score);
         });
}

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
