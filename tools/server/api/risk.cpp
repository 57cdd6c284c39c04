// Risk models and their calculator. What is typed is neither stored nor logged, and of a model
// only its names, ranges and scores are sent.
#include <array>
#include <cmath>

#include "models/risk/calculator/calculator.h"
#include "tools/server/api/routes.h"
#include "tools/server/api/views.h"
#include "tools/workspace/risk_models.h"

namespace clotscan::server {
namespace {

using risk::Calculator;
using workspace::RiskModelId;
using workspace::Role;

constexpr std::size_t most_values = 1500;
constexpr std::size_t longest_value = 200;

Json stored_json(const workspace::StoredRiskModel& model) {
  return Json::object({{"id", id_json(model.id)},
                       {"name", model.name},
                       {"recipe", model.recipe},
                       {"fingerprint", model.fingerprint},
                       {"created", workspace::to_iso(model.created)}});
}

Json field_json(const risk::Field& field) {
  constexpr std::array kinds{"number", "flag", "category"};
  return Json::object({{"name", field.feature.name},
                       {"group", field.group},
                       {"kind", kinds.at(static_cast<std::size_t>(field.feature.kind))},
                       {"unit", field.feature.unit},
                       {"levels", Json::array(field.feature.levels)},
                       {"low", field.low},
                       {"high", field.high},
                       {"weight", field.weight}});
}

Json cohort_json(const risk::Cohort& cohort) {
  return Json::object(
      {{"rows", cohort.rows}, {"patients", cohort.patients}, {"events", cohort.events}});
}

Json score_json(const risk::TestScore& score) {
  return Json::object({{"key", score.key}, {"estimate", estimate_json(score.estimate)}});
}

Json part_json(const Calculator& part) {
  const risk::TrackRecord& record = part.record();
  return Json::object({{"name", part.name()},
                       {"target", part.predictor().target()},
                       {"learner", part.predictor().learner()},
                       {"base", part.base()},
                       {"threshold", part.predictor().threshold()},
                       {"threshold_rule", record.threshold_rule},
                       {"table", record.table},
                       {"training", cohort_json(record.training)},
                       {"test", cohort_json(record.test)},
                       {"scores", Json::array(record.scores, score_json)},
                       {"notes", Json::array(record.notes)},
                       {"fields", Json::array(part.fields(), field_json)}});
}

Json value_json(const risk::FeatureInfo& feature, float value) {
  return std::isnan(value) ? Json() : Json(value_text(feature, value));
}

Json push_json(const risk::Push& push) {
  return Json::object({{"name", push.feature->name},
                       {"value", value_json(*push.feature, push.value)},
                       {"push", push.push}});
}

Json answer_json(const Calculator& part, const risk::Answer& answer) {
  std::vector<Json> entries;
  for (std::size_t i = 0; i < answer.entries.size(); ++i) {
    const auto& [value, problem, blocks] = answer.entries[i];
    if (std::isnan(value) && problem.empty()) continue;
    const risk::FeatureInfo& feature = part.fields()[i].feature;
    entries.push_back(Json::object({{"name", feature.name},
                                    {"value", value_json(feature, value)},
                                    {"problem", problem.empty() ? Json() : Json(problem)},
                                    {"blocks", blocks}}));
  }
  const auto threshold = part.predictor().threshold();
  return Json::object(
      {{"prediction", answer.value},
       {"high_risk", answer.value && threshold ? Json(*answer.value >= *threshold) : Json()},
       {"doubt", answer.value ? Json() : Json(answer.doubt)},
       {"entries", Json::array(entries)},
       {"pushes", Json::array(answer.pushes, push_json)}});
}

Response list_models(Call& call) {
  return json_response(Json::array(list_risk_models(call.workspace()), stored_json));
}

Response import_model(Call& call) {
  std::string bytes;
  call.request.read_body(workspace::largest_risk_model,
                         [&](std::string_view piece) { bytes += piece; });
  const workspace::RiskModelFile file(call.request.query("name"), std::move(bytes));
  const auto [model, added] = store_risk_model(call.workspace(), call.user(), file);
  return json_response(Json::object({{"model", stored_json(model)}, {"added", added}}));
}

Response get_model(Call& call) {
  const auto parts = call.services.calculators.of(call.workspace(), RiskModelId{call.id});
  return json_response(Json::array(*parts, part_json));
}

Response remove_model(Call& call) {
  remove_risk_model(call.workspace(), call.user(), RiskModelId{call.id});
  return {};
}

Response calculate(Call& call) {
  const Fields body(call.request);
  std::map<std::string, std::string> typed;
  for (const Fields& value : body.objects("values", most_values)) {
    if (!typed.emplace(value.text("name"), value.text("text", longest_value)).second) {
      throw UsageError("two values have the same name");
    }
  }
  const auto parts = call.services.calculators.of(call.workspace(), RiskModelId{call.id});
  const Calculator& part =
      (*parts)[body.has("part") ? body.integer("part", 0, std::ssize(*parts) - 1) : 0];
  return json_response(answer_json(part, part.answer(typed)));
}

}  // namespace

std::vector<Route> risk_routes() {
  return {{"GET", "/api/risk/models", Role::annotator, list_models},
          {"POST", "/api/risk/models", Role::admin, import_model},
          {"GET", "/api/risk/models/{id}", Role::annotator, get_model},
          {"DELETE", "/api/risk/models/{id}", Role::admin, remove_model},
          {"POST", "/api/risk/models/{id}/calculate", Role::annotator, calculate}};
}

}  // namespace clotscan::server
