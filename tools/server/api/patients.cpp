// One patient's timeline, and the settings that make episodes of reports.
#include "tools/audit/comparison.h"
#include "tools/server/api/routes.h"
#include "tools/server/api/views.h"
#include "tools/workspace/episode_settings.h"
#include "tools/workspace/timeline.h"

namespace clotscan::server {
namespace {

using workspace::Role;

Json case_id_json(std::optional<workspace::CaseId> id) {
  return Json::maybe(id, id_json<workspace::CaseId>);
}

Json encounter_json(const workspace::TimelineEncounter& one) {
  const Encounter& encounter = one.encounter;
  return Json::object({{"encounter_id", encounter.id},
                       {"setting", name(encounter.setting)},
                       {"admitted", time_text(encounter.admitted)},
                       {"discharged", time_text(encounter.discharged)},
                       {"ward", encounter.ward},
                       {"age", encounter.age},
                       {"sex", name(encounter.sex)},
                       {"has_codes", one.has_codes},
                       {"recorded", Json::array(one.audit.recorded, code_json)},
                       {"related", Json::array(one.audit.related, code_json)},
                       {"suggested", Json::array(one.audit.suggested, code_json)},
                       {"status", name(one.audit.status)},
                       {"case", case_id_json(one.audit_case)},
                       {"outcome", name(one.outcome)}});
}

Json scan_json(const workspace::TimelineReport& one) {
  const audit::Examination& report = one.examination;
  const auto clots = merge_clots(std::array{&report}, /*with_hedged=*/true);
  return Json::object(
      {{"id", id_json(one.key)},
       {"report_id", report.report_id},
       {"encounter_id", one.encounter_id},
       {"time", time_text(report.time)},
       {"modality", report.modality},
       {"label", label_json(report.label)},
       {"by_person", report.by_person},
       {"review_reason", report.review_reason},
       {"evidence", one.evidence},
       {"clots", Json::array(clots, [](const auto& clot) { return audit::describe(clot); })}});
}

Json episode_json(const workspace::TimelineEpisode& one) {
  const surveillance::Episode& episode = one.episode;
  return Json::object({{"onset", time_text(episode.onset)},
                       {"label", name(episode.label)},
                       {"side", name(episode.side)},
                       {"origin", name(episode.origin)},
                       {"chronic", episode.chronic},
                       {"superficial", episode.superficial},
                       {"counts", episode.counts},
                       {"needs_review", episode.needs_review},
                       {"coding", name(episode.coding)},
                       {"reports", Json::array(one.reports, id_json<workspace::ReportKey>)},
                       {"found_in", one.found_in},
                       {"stay", one.stay},
                       {"ward", one.ward},
                       {"case", case_id_json(one.audit_case)},
                       {"outcome", name(one.outcome)}});
}

Response find(Call& call) {
  const std::string id = Fields(call.request).text("patient_id", 1000);
  return json_response(Json::object({{"id", id_json(find_patient(call.workspace(), id))}}));
}

Response get_timeline(Call& call) {
  const auto [patient_id, encounters, reports, episodes] =
      view_timeline(call.workspace(), call.user(), workspace::PatientNumber{call.id});
  const auto omitted = [](const auto& page) { return page.total - page.items.size(); };
  return json_response(
      Json::object({{"id", call.id},
                    {"patient_id", patient_id},
                    {"encounters", Json::array(encounters.items, encounter_json)},
                    {"reports", Json::array(reports.items, scan_json)},
                    {"episodes", Json::array(episodes.items, episode_json)},
                    {"omitted", omitted(encounters) + omitted(reports) + omitted(episodes)}}));
}

Response download_timeline(Call& call) {
  return download_table(call, "timeline", [&](const std::string& path, TableFormat format) {
    export_timeline(call.workspace(), call.user(), workspace::PatientNumber{call.id}, path, format);
  });
}

Response get_episode_settings(Call& call) {
  const surveillance::EpisodeSettings settings = read_episode_settings(call.workspace());
  return json_response(Json::object({{"episode_days", settings.episode_days},
                                     {"together_days", settings.together_days},
                                     {"onset_hours", settings.onset_hours},
                                     {"discharge_days", settings.discharge_days},
                                     {"transfer_hours", settings.transfer_hours},
                                     {"count_chronic", settings.count_chronic},
                                     {"count_superficial", settings.count_superficial}}));
}

Response set_episode_settings(Call& call) {
  const Fields body(call.request);
  const auto days = [&](const char* name) {
    return static_cast<int>(body.integer(name, 0, surveillance::longest_window_days));
  };
  const auto hours = [&](const char* name) {
    return static_cast<int>(body.integer(name, 0, surveillance::longest_window_hours));
  };
  write_episode_settings(call.workspace(), call.user(),
                         {.episode_days = days("episode_days"),
                          .together_days = days("together_days"),
                          .onset_hours = hours("onset_hours"),
                          .discharge_days = days("discharge_days"),
                          .transfer_hours = hours("transfer_hours"),
                          .count_chronic = body.boolean("count_chronic"),
                          .count_superficial = body.boolean("count_superficial")});
  return get_episode_settings(call);
}

}  // namespace

std::vector<Route> patient_routes() {
  return {{"POST", "/api/patients/find", Role::coder, find},
          {"GET", "/api/patients/{id}", Role::coder, get_timeline},
          {"GET", "/api/patients/{id}/export", Role::coder, download_timeline},
          {"GET", "/api/episodes/settings", Role::coder, get_episode_settings},
          {"PUT", "/api/episodes/settings", Role::admin, set_episode_settings}};
}

}  // namespace clotscan::server
