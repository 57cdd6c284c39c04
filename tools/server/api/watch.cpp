// The watch list, and one patient's risks.
#include "models/risk/calculator/calculator.h"
#include "tools/server/api/routes.h"
#include "tools/server/api/views.h"
#include "tools/workspace/hospital_clock.h"
#include "tools/workspace/patient_risks.h"
#include "tools/workspace/watch_list.h"

namespace clotscan::server {
namespace {

using workspace::LocalTime;
using workspace::Role;

using clotscan::time_text;
std::string time_text(std::optional<LocalTime> time) {
  return time ? to_string(Time{*time, true}) : "";
}

Json reason_json(const risk::Reason& reason) {
  const auto& [name, value, unit, push] = reason;
  return Json::object({{"name", name}, {"value", value}, {"unit", unit}, {"push", push}});
}

Json forecast_json(const workspace::Forecast& forecast) {
  return Json::object({{"value", forecast.value},
                       {"high", forecast.high},
                       {"why_not", forecast.why_not},
                       {"reasons", Json::array(forecast.reasons, reason_json)},
                       {"missing", Json::array(forecast.missing)},
                       {"measured", time_text(forecast.measured)}});
}

Json improve_json(const ScoreItems& items) {
  const ClinicalScore& score = improve_score();
  // Each of its criteria has one condition.
  const auto item_json = [&](const ClinicalScore::Criterion& criterion) {
    const auto& [item, points, from] = criterion.front();
    const auto known = items.find(item);
    return Json::object({{"item", item},
                         {"points", points},
                         {"holds", known == items.end() ? Json() : Json(known->second >= from)}});
  };
  const ScoreRange range = score.score(items);
  return Json::object({{"low", range.low},
                       {"high", range.high},
                       {"at_risk", score.at_risk(range)},
                       {"items", Json::array(score.criteria, item_json)}});
}

Json clot_json(const workspace::StayClot& clot) {
  return Json::object({{"label", name(clot.label)}, {"onset", time_text(clot.onset)}});
}

Json stay_json(const workspace::StayRisks& stay) {
  const Encounter& encounter = stay.encounter;
  return Json::object({{"encounter_id", encounter.id},
                       {"ward", encounter.ward},
                       {"admitted", time_text(encounter.admitted)},
                       {"discharged", time_text(encounter.discharged)},
                       {"age", encounter.age},
                       {"sex", name(encounter.sex)},
                       {"clot", Json::maybe(stay.clot, clot_json)},
                       {"unread", stay.unread},
                       {"scored_at", time_text(stay.scored_at)},
                       {"risk_12h", forecast_json(stay.risk_12h)},
                       {"risk_24h", forecast_json(stay.risk_24h)},
                       {"blood", forecast_json(stay.blood)},
                       {"improve", improve_json(stay.improve)}});
}

Json inpatient_json(const workspace::WatchRow& row) {
  return Json::object({{"patient", Json::maybe(row.patient, id_json<workspace::PatientNumber>)},
                       {"patient_id", row.stay.encounter.patient_id},
                       {"stay", stay_json(row.stay)},
                       {"measured", time_text(row.measured)},
                       {"data_age_hours", row.data_age_hours}});
}

Json models_json(Call& call) {
  return Json::array(models_in_use(call.workspace()), [&](const workspace::StoredRiskModel& model) {
    std::vector<Json> thresholds;
    const auto parts = call.services.calculators.of(call.workspace(), model.id);
    for (const risk::Calculator& part : *parts) {
      if (const auto threshold = part.predictor().threshold()) {
        thresholds.push_back(Json::object({{"part", part.name()}, {"threshold", *threshold}}));
      }
    }
    return Json::object({{"id", id_json(model.id)},
                         {"name", model.name},
                         {"recipe", model.recipe},
                         {"thresholds", Json::array(thresholds)}});
  });
}

workspace::WatchFilter read_filter(const Request& request) {
  workspace::WatchFilter filter{.ward = request.query("ward")};
  if (const std::string show = request.query("show"); !show.empty()) {
    filter.show = parse_name<workspace::WatchShow>("show", show);
  }
  if (const std::string sort = request.query("sort"); !sort.empty()) {
    filter.sort = parse_name<workspace::WatchSort>("sort", sort);
  }
  return filter;
}

Response get_list(Call& call) {
  const workspace::WatchList list =
      list_inpatients(call.workspace(), call.user(), read_filter(call.request), call.paging());
  const Json counts = Json::object({{"all", list.counts.all},
                                    {"high", list.counts.high},
                                    {"not_scored", list.counts.not_scored},
                                    {"clot", list.counts.clot},
                                    {"silent", list.counts.silent}});
  return json_response(Json::object({{"total", list.total},
                                     {"items", Json::array(list.items, inpatient_json)},
                                     {"pending", list.pending},
                                     {"as_of", time_text(list.feed.as_of)},
                                     {"age_hours", list.feed.age_hours},
                                     {"out_of_date", list.feed.out_of_date},
                                     {"counts", counts},
                                     {"wards", Json::array(list.wards)},
                                     {"models", models_json(call)}}));
}

Response export_list(Call& call) {
  const workspace::WatchFilter filter = read_filter(call.request);
  return download_table(call, "watch-list", [&](const std::string& path, TableFormat format) {
    export_inpatients(call.workspace(), call.user(), filter, path, format);
  });
}

Json risk_point_json(const workspace::RiskPoint& point) {
  return Json::object({{"time", time_text(point.time)},
                       {"risk_12h", point.risk_12h},
                       {"risk_24h", point.risk_24h}});
}

Json course_json(const workspace::StayCourse& one) {
  return Json::object(
      {{"stay", stay_json(one.stay)}, {"course", Json::array(one.course, risk_point_json)}});
}

Json improvement_json(const workspace::Improvement& one) {
  return Json::object({{"onset", time_text(one.dvt.onset)},
                       {"label", name(one.dvt.label)},
                       {"forecast", forecast_json(one.forecast)}});
}

Response get_risks(Call& call) {
  const workspace::PatientRisks risks =
      view_risks(call.workspace(), call.user(), workspace::PatientNumber{call.id});
  return json_response(
      Json::object({{"stays", Json::array(risks.stays, course_json)},
                    {"improvements", Json::array(risks.improvements, improvement_json)},
                    {"now", time_text(hospital_now(call.workspace()))},
                    {"models", models_json(call)}}));
}

}  // namespace

std::vector<Route> watch_routes() {
  return {{"GET", "/api/watch", Role::coder, get_list},
          {"GET", "/api/watch/export", Role::coder, export_list},
          {"GET", "/api/patients/{id}/risks", Role::coder, get_risks}};
}

}  // namespace clotscan::server
