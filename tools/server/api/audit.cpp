// The coding audit: its worklist, one case, decisions, totals, and the site's codes.
#include "tools/server/api/routes.h"
#include "tools/server/api/views.h"
#include "tools/surveillance/selection.h"
#include "tools/workspace/code_settings.h"
#include "tools/workspace/decisions.h"

namespace clotscan::server {
namespace {

using workspace::CaseId;
using workspace::Role;

Json decision_json(const workspace::Decision& decision) {
  return Json::object({{"id", id_json(decision.id)},
                       {"user", decision.user_name},
                       {"time", workspace::to_iso(decision.time)},
                       {"outcome", name(decision.outcome)},
                       {"note", decision.note},
                       {"undone", decision.undone}});
}

Json case_json(const workspace::AuditCase& one) {
  const audit::Audit& found = one.audit;
  return Json::object({{"id", id_json(one.id)},
                       {"encounter_id", one.encounter.id},
                       {"patient_id", one.encounter.patient_id},
                       {"admitted", time_text(one.encounter.admitted)},
                       {"discharged", time_text(one.encounter.discharged)},
                       {"setting", name(one.encounter.setting)},
                       {"status", name(found.status)},
                       {"imaging", name(found.imaging)},
                       {"label", label_json(found.label)},
                       {"by_person", found.by_person},
                       {"report_id", one.report_id},
                       {"evidence", found.evidence},
                       {"time", time_text(found.time)},
                       {"modality", found.modality},
                       {"certainty", name(found.certainty)},
                       {"hedged", found.hedged},
                       {"suggested", Json::array(found.suggested, code_json)},
                       {"recorded", Json::array(found.recorded, code_json)},
                       {"related", Json::array(found.related, code_json)},
                       {"reasons", Json::array(found.reasons)},
                       {"query", found.query},
                       {"outcome", name(one.outcome)},
                       {"decision", Json::maybe(one.decision, decision_json)},
                       {"came", Json::array(one.came)},
                       {"went", Json::array(one.went)},
                       {"revision", one.revision}});
}

Json next_case_json(Call& call, const workspace::WorklistFilter& filter) {
  return Json::maybe(next_case(call.workspace(), filter, CaseId{call.id}), id_json<CaseId>);
}

Response list_audit(Call& call) {
  const workspace::Worklist list =
      list_cases(call.workspace(), call.user(), read_case_filter(call.request), call.paging());
  return json_response(Json::object({{"total", list.total},
                                     {"items", Json::array(list.items, case_json)},
                                     {"pending", list.pending}}));
}

Response get_case(Call& call) {
  const workspace::CaseFile file = view_case(call.workspace(), call.user(), CaseId{call.id});
  const auto with_reading = [](const workspace::StoredReport& stored) {
    return Json::object(
        {{"report", report_json(stored)},
         {"reading", reading_json(stored.classification.prediction(), stored.report.text, "")},
         {"label", label_json(stored.standing.label)}});
  };
  return json_response(
      Json::object({{"case", case_json(file.audited)},
                    {"history", Json::array(file.history, decision_json)},
                    {"reports", page_json(file.reports, with_reading)},
                    {"next", next_case_json(call, read_case_filter(call.request))}}));
}

Response save_decision(Call& call) {
  const Fields body(call.request);
  const workspace::WorklistFilter filter = read_case_filter(call.request);
  const workspace::Decision saved =
      decide(call.workspace(), call.user(),
             {.audit_case = CaseId{call.id},
              .revision = body.text("revision", 100),
              .outcome = parse_name<workspace::Outcome>("outcome", body.text("outcome")),
              .note = body.has("note") ? body.text("note", longest_note) : "",
              .client_key = body.has("key") ? body.text("key", 100) : ""});
  return json_response(
      Json::object({{"decision", decision_json(saved)}, {"next", next_case_json(call, filter)}}));
}

Response undo(Call& call) {
  const CaseId id = undo_decision(call.workspace(), call.user(), workspace::DecisionId{call.id});
  return json_response(Json::object({{"case", id_json(id)}}));
}

Response get_totals(Call& call) {
  const workspace::AuditTotals totals = total_audit(call.workspace());
  return json_response(Json::object({{"summary", Json::verbatim(summary_json(totals.summary))},
                                     {"waiting", totals.waiting},
                                     {"months", Json::array(totals.months)},
                                     {"has_encounters", totals.has_encounters},
                                     {"has_diagnoses", totals.has_diagnoses},
                                     {"pending", totals.pending}}));
}

Response get_codes(Call& call) {
  const workspace::CodeSettings settings = read_code_settings(call.workspace());
  const bool is_own = !settings.table.empty();
  return json_response(
      Json::object({{"edition", name(settings.edition)},
                    {"own_table", is_own},
                    {"table", is_own ? settings.table : audit::built_in_codes()}}));
}

Response set_codes(Call& call) {
  const Fields body(call.request);
  const auto edition = parse_edition(body.text("edition"));
  if (!edition) throw UsageError("edition must be icd10cm, icd10 or icd9cm");
  write_code_settings(call.workspace(), call.user(),
                      {*edition, body.has("table") ? body.text("table")
                                                   : read_code_settings(call.workspace()).table});
  return get_codes(call);
}

}  // namespace

workspace::WorklistFilter read_case_filter(const Request& request) {
  workspace::WorklistFilter filter{.month = request.query("month")};
  if (const std::string status = request.query("status"); status == "needs_look") {
    filter.needs_look = true;
  } else if (!status.empty()) {
    filter.status = audit::parse_status(status);
    if (!filter.status) throw UsageError("status is not one that /api/openapi.json lists");
  }
  if (const std::string outcome = request.query("outcome"); !outcome.empty()) {
    filter.outcome = parse_name<workspace::Outcome>("outcome", outcome);
  }
  if (const std::string label = request.query("class"); !label.empty()) {
    filter.label = parse_name<Label>("class", label);
  }
  if (!filter.month.empty() && !surveillance::parse_month(filter.month)) {
    throw UsageError("month must be written as 2025-01");
  }
  return filter;
}

std::vector<Route> audit_routes() {
  return {{"GET", "/api/audit/cases", Role::coder, list_audit},
          {"GET", "/api/audit/cases/{id}", Role::coder, get_case},
          {"POST", "/api/audit/cases/{id}/decisions", Role::coder, save_decision},
          {"POST", "/api/audit/decisions/{id}/undo", Role::coder, undo},
          {"GET", "/api/audit/totals", Role::coder, get_totals},
          {"GET", "/api/audit/codes", Role::coder, get_codes},
          {"PUT", "/api/audit/codes", Role::admin, set_codes}};
}

}  // namespace clotscan::server
