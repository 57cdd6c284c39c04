#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include <algorithm>
#include <array>
#include <cmath>
#include <ranges>

#include "models/metrics/score_json.h"
#include "models/risk/assessment.h"
#include "models/risk/assessment_parts.h"

namespace clotscan::risk {
namespace {

using Json = nlohmann::ordered_json;

// What the charts draw at most.
constexpr std::size_t features_drawn = 20;
constexpr std::size_t rows_drawn = 400;

enum class Charts { none, comparison, all };

template <typename T>
Json or_null(const std::optional<T>& value) {
  return value ? Json(*value) : Json();
}

Json list(auto&& items, auto describe) {
  Json json = Json::array();
  for (const auto& item : items) json.push_back(describe(item));
  return json;
}

// A chart needs no more digits. NaN and infinity are written as null.
double rounded(double value) {
  return std::isnormal(value) ? std::stod(fmt::format("{:.4g}", value)) : value;
}

Json points_json(const std::vector<metrics::Point>& points) {
  return list(points, [](auto point) { return Json::array({rounded(point.x), rounded(point.y)}); });
}

Json performance_json(const RiskPerformance& performance, Charts charts) {
  Json json = scores_json(scores_of(performance));
  const auto [tn, fn, tp, fp] = performance.counts;
  json["rows"] = performance.rows;
  json["threshold"] = performance.threshold;
  json["counts"] = {{"tn", tn}, {"fn", fn}, {"tp", tp}, {"fp", fp}};
  if (charts == Charts::none) return json;
  json["roc"] = points_json(performance.roc);
  json["precision_recall"] = points_json(performance.precision_recall);
  if (charts == Charts::comparison) return json;
  json["calibration"] = list(performance.calibration, [](const metrics::RiskGroup& group) {
    return Json{{"count", group.rows},
                {"predicted", group.predicted},
                {"observed", group.observed.value},
                {"interval", Json::array({group.observed.low, group.observed.high})}};
  });
  json["decisions"] = list(performance.decisions, [](const metrics::NetBenefit& at) {
    return Json::array({rounded(at.threshold), rounded(at.model), rounded(at.treat_all)});
  });
  return json;
}

Json performance_json(const NumberPerformance& performance, Charts charts) {
  Json json = scores_json(scores_of(performance));
  json["rows"] = performance.rows;
  if (charts == Charts::all) json["points"] = points_json(performance.points);
  return json;
}

Json performance_json(const Performance& performance, Charts charts) {
  return std::visit([&](const auto& kind) { return performance_json(kind, charts); }, performance);
}

Json candidate_json(const Candidate& candidate, Charts charts) {
  const auto folds = metrics::spread_of(candidate.folds);
  return {{"learner", candidate.name},
          {"settings", candidate.settings},
          {"cross_validation",
           {{scores_of(candidate.test).front().key, folds ? Json(folds->mean) : Json()},
            {"sd", folds ? Json(folds->deviation) : Json()},
            {"folds", candidate.folds}}},
          {"test", performance_json(candidate.test, charts)}};
}

Json exclusions_json(const std::vector<Exclusion>& exclusions) {
  return list(exclusions, [](const Exclusion& exclusion) {
    return Json{{"reason", exclusion.reason}, {"rows", exclusion.rows}};
  });
}

Json cohort_json(const Cohort& cohort) {
  return {{"rows", cohort.rows}, {"patients", cohort.patients}, {"events", or_null(cohort.events)}};
}

// A feature's SHAP values, each with the percentile of the row's own value. They are sorted, so
// that nothing joins one feature's dot to another's.
Json swarm_json(const Effects& effects, std::size_t feature) {
  const std::size_t width = effects.shap.columns;
  const std::size_t rows = effects.shap.values.size() / width;
  const std::size_t count = std::min(rows, rows_drawn);
  std::vector<std::pair<double, float>> dots;
  std::vector<float> known;
  for (std::size_t i = 0; i < count; ++i) {
    const std::size_t at = (i * rows / count * width) + feature;
    dots.emplace_back(effects.shap.values[at], effects.values[at]);
    if (!std::isnan(effects.values[at])) known.push_back(effects.values[at]);
  }
  std::ranges::sort(known);
  const auto twice_rank = [&](float value) {
    const auto [first, end] = std::ranges::equal_range(known, value);
    return (first - known.begin()) + (end - known.begin());
  };
  // From the lowest value to the highest, so that a yes and a no are 100 and 0 however rare.
  const auto percentile = [&](float value) -> Json {
    if (std::isnan(value)) return {};
    const auto lowest = twice_rank(known.front());
    const auto range = twice_rank(known.back()) - lowest;
    return range == 0 ? 50 : 100 * (twice_rank(value) - lowest) / range;
  };
  Json json = list(
      dots, [&](auto dot) { return Json::array({rounded(dot.first), percentile(dot.second)}); });
  std::sort(json.begin(), json.end());
  return json;
}

void add_features(Json& json, const Analysis& analysis, bool for_page) {
  const std::vector<std::size_t> order = by_importance(analysis);
  const shap::Explanation& shap = analysis.effects.shap;
  const std::vector<double> importances = shap.importances();
  const bool explained = !shap.values.empty();
  json["features"] = list(order, [&](std::size_t i) {
    const auto& [name, unit, vif] = analysis.features[i];
    // JSON has no infinity.
    return Json{{"name", name},
                {"unit", unit},
                {"vif", vif ? Json(std::min(*vif, 1e9)) : Json()},
                {"importance", explained ? Json(importances[i]) : Json()}};
  });
  constexpr std::array scales{"probability", "log_odds", "target"};
  json["shap"] = !explained ? Json()
                            : Json{{"scale", scales[static_cast<std::size_t>(shap.scale)]},
                                   {"exact", shap.exact},
                                   {"base", shap.base}};
  const auto drawn = order | std::views::take(features_drawn);
  if (explained && for_page) {
    json["shap"]["swarms"] =
        list(drawn, [&](std::size_t i) { return swarm_json(analysis.effects, i); });
  }
  json["correlations"] = Json::array();
  if (analysis.correlations.empty()) return;
  json["correlations"] = list(drawn, [&](std::size_t i) {
    return list(drawn,
                [&](auto j) { return rounded(analysis.correlations[(i * order.size()) + j]); });
  });
}

Json analysis_json(const Analysis& analysis, bool for_page) {
  const auto charts = [&](Charts wanted) { return for_page ? wanted : Charts::none; };
  Json json{{"name", analysis.name},
            {"exclusions", exclusions_json(analysis.exclusions)},
            {"training_set", cohort_json(analysis.training)},
            {"test_set", cohort_json(analysis.test)},
            {"threshold_rule", analysis.threshold_rule},
            {"chosen", analysis.chosen}};
  json["learners"] = list(analysis.candidates, [&](const Candidate& candidate) {
    const bool chosen = &candidate == &analysis.candidates[analysis.chosen];
    return candidate_json(candidate, charts(chosen ? Charts::all : Charts::comparison));
  });
  json["baselines"] = list(analysis.baselines, [&](const Baseline& baseline) {
    const auto& [name, note, test, model_auc] = baseline;
    return Json{{"name", name},
                {"note", note},
                {"test", test ? performance_json(*test, charts(Charts::comparison)) : Json()},
                {"model", model_auc ? metrics::scores_json({{"auc", "", model_auc}}) : Json()}};
  });
  json["selection_rule"] = analysis.selection_rule;
  json["selection"] = list(analysis.selection, [](const SelectionRound& round) {
    return Json{
        {"features", round.features}, {"dropped", round.dropped}, {"score", or_null(round.score)}};
  });
  add_features(json, analysis, for_page);
  const auto& later = analysis.temporal;
  json["temporal"] = !later ? Json()
                            : Json{{"trained_on", later->trained_on},
                                   {"tested_on", later->tested_on},
                                   {"training_rows", later->training_rows},
                                   {"test", performance_json(later->test, Charts::none)}};
  return json;
}

Json definitions_json(const Definitions& definitions) {
  Json json{{"both", definitions.both},
            {"imaging_only", definitions.imaging_only},
            {"codes_only", definitions.codes_only},
            {"neither", definitions.neither},
            {"uncoded", definitions.uncoded},
            {"uncoded_with_clot", definitions.uncoded_with_clot}};
  json.update(scores_json(scores_of(definitions)));
  return json;
}

Json describe(const Assessment& assessment, bool for_page) {
  const Analysis& first = assessment.analyses.front();
  Json json{
      {"recipe", assessment.recipe}, {"table", assessment.table}, {"target", assessment.target}};
  json.update(candidate_json(first.candidates[first.chosen], Charts::none));
  json["rows_read"] = assessment.rows_read;
  json["exclusions"] = exclusions_json(assessment.exclusions);
  json["left_out"] = list(assessment.left_out, [](const LeftOutColumn& column) {
    return Json{{"name", column.name}, {"reason", column.reason}};
  });
  if (assessment.definitions) json["definitions"] = definitions_json(*assessment.definitions);
  json["analyses"] = list(assessment.analyses,
                          [&](const Analysis& part) { return analysis_json(part, for_page); });
  json["notes"] = assessment.notes;
  return json;
}

// A file's name may be any bytes.
std::string written(const Json& json, int indent) {
  return json.dump(indent, ' ', false, Json::error_handler_t::replace);
}

}  // namespace

std::string to_json(const Assessment& assessment) {
  return written(describe(assessment, false), 2) + '\n';
}

std::string to_report_json(const Assessment& assessment) {
  Json json = describe(assessment, true);
  json["kind"] = "risk";
  for (const NamedScore& named : scores_of(assessment.analyses.front().candidates.front().test)) {
    json["titles"][std::string(named.key)] = named.title;
  }
  return written(json, -1);
}

}  // namespace clotscan::risk
