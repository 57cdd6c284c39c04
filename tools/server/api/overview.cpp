// The overview's figures, the episodes and admissions behind them, and their exports.
#include "tools/workspace/overview.h"

#include "tools/server/api/routes.h"
#include "tools/server/api/views.h"
#include "tools/surveillance/rates_json.h"
#include "tools/workspace/listings.h"

namespace clotscan::server {
namespace {

using workspace::Role;

workspace::ListFilter read_list_filter(const Request& request) {
  const std::string review = request.query("review");
  if (!review.empty() && review != "true") throw UsageError("review must be true, or left out");
  return workspace::parse_list_filter({.selection = {.from = request.query("from"),
                                                     .to = request.query("to"),
                                                     .label = request.query("class"),
                                                     .ward = request.query("ward"),
                                                     .origins = request.query("origin")},
                                       .counts = request.query("counts"),
                                       .coding = request.query("coding"),
                                       .codes = request.query("codes"),
                                       .needs_review = !review.empty()});
}

Json waiting_json(const workspace::Waiting& waiting) {
  return Json::object({{"doubted", waiting.doubted},
                       {"flagged", waiting.flagged},
                       {"disputed", waiting.disputed},
                       {"audit_cases", waiting.audit_cases},
                       {"unjoined", waiting.unjoined},
                       {"doubted_episodes", waiting.doubted_episodes},
                       {"unplaced_episodes", waiting.unplaced_episodes}});
}

Json choices_json(const workspace::Choices& choices) {
  return Json::object({{"first_month", surveillance::month_text(choices.first_month)},
                       {"last_month", surveillance::month_text(choices.last_month)},
                       {"wards", Json::array(choices.wards, surveillance::ward_text)}});
}

Response get_overview(Call& call) {
  const workspace::Overview overview =
      read_overview(call.workspace(), call.user(), read_list_filter(call.request).selection);
  return json_response(Json::object(
      {{"rates", Json::verbatim(rates_json(overview.rates, overview.settings))},
       {"choices", choices_json(overview.choices)},
       {"has_admissions", overview.has_admissions},
       {"audit_capture", Json::verbatim(surveillance::capture_json(overview.audit_capture))},
       {"waiting", waiting_json(overview.waiting)},
       {"pending", overview.pending}}));
}

Json episode_row_json(const workspace::EpisodeRow& row) {
  return Json::object({{"patient", Json::maybe(row.patient, id_json<workspace::PatientNumber>)},
                       {"patient_id", row.patient_id},
                       {"onset", time_text(row.onset)},
                       {"label", name(row.label)},
                       {"side", name(row.side)},
                       {"origin", name(row.origin)},
                       {"chronic", row.chronic},
                       {"superficial", row.superficial},
                       {"counts", row.counts},
                       {"needs_review", row.needs_review},
                       {"coding", name(row.coding)},
                       {"encounter_id", row.stay_id},
                       {"ward", row.ward},
                       {"report", id_json(row.report)},
                       {"report_id", row.report_id},
                       {"reports", row.reports}});
}

Json stay_row_json(const workspace::StayRow& row) {
  return Json::object({{"patient", id_json(row.patient)},
                       {"patient_id", row.patient_id},
                       {"encounter_id", row.encounter_id},
                       {"admitted", time_text(row.admitted)},
                       {"discharged", time_text(row.discharged)},
                       {"ward", row.ward},
                       {"has_codes", row.has_codes},
                       {"codes_label", label_json(row.code_label)},
                       {"codes_origin", row.code_origin ? Json(name(*row.code_origin)) : Json()},
                       {"episodes", row.episodes}});
}

Response answer_listing(Call& call, const auto& list, const auto& convert) {
  const auto listing =
      list(call.workspace(), call.user(), read_list_filter(call.request), call.paging());
  return json_response(Json::object({{"total", listing.total},
                                     {"items", Json::array(listing.items, convert)},
                                     {"choices", choices_json(read_choices(call.workspace()))},
                                     {"pending", listing.pending}}));
}

Response get_episodes(Call& call) {
  return answer_listing(call, workspace::list_episodes, episode_row_json);
}

Response get_stays(Call& call) {
  return answer_listing(call, workspace::list_stays, stay_row_json);
}

Response download_surveillance(Call& call) {
  const auto table = parse_name<workspace::SurveillanceTable>("table", call.request.query("table"));
  const workspace::ListFilter filter = read_list_filter(call.request);
  return download_table(call, name(table), [&](const std::string& path, TableFormat format) {
    export_surveillance(call.workspace(), call.user(), path, {table, format, filter});
  });
}

}  // namespace

std::vector<Route> overview_routes() {
  return {{"GET", "/api/overview", Role::coder, get_overview},
          {"GET", "/api/overview/export", Role::coder, download_surveillance},
          {"GET", "/api/episodes", Role::coder, get_episodes},
          {"GET", "/api/stays", Role::coder, get_stays}};
}

}  // namespace clotscan::server
