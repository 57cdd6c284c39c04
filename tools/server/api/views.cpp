#include "tools/server/api/views.h"

#include <algorithm>
#include <array>
#include <ranges>

#include "corpora/parallel.h"
#include "models/evidence.h"
#include "tools/audit/audit.h"
#include "tools/server/api/corrections.h"
#include "tools/workspace/names.h"

namespace clotscan::server {
namespace {

using workspace::Action;
using workspace::Event;

bool stands(const Event& event) { return !event.undone && !event.replaced; }

Json text_or_null(std::string_view text) { return text.empty() ? Json() : Json(text); }

}  // namespace

Json report_json(const workspace::StoredReport& stored) {
  const Report& report = stored.report;
  return Json::object({{"id", id_json(stored.key)},
                       {"report_id", report.id},
                       {"version", stored.version},
                       {"withdrawn", stored.withdrawn},
                       {"text", report.text},
                       {"patient_id", report.patient_id},
                       {"encounter_id", report.encounter_id},
                       {"time", report.time},
                       {"modality", report.modality}});
}

Json label_json(std::optional<Label> label) { return label ? Json(name(*label)) : Json(); }

Json code_json(const audit::Code& code) {
  return Json::object({{"code", code.code},
                       {"title", code.title},
                       {"poa", name(code.poa)},
                       {"poa_conflict", code.poa_conflict}});
}

Json estimate_json(const metrics::Score& score) {
  if (!score) return {};
  return Json::object({{"value", score->value}, {"low", score->low}, {"high", score->high}});
}

Json user_json(const workspace::User& user) {
  return Json::object({{"id", id_json(user.id)},
                       {"name", user.name},
                       {"role", name(user.role)},
                       {"disabled", user.disabled},
                       {"has_password", !user.password_hash.empty()}});
}

Json training_json(const TrainerState& state) {
  constexpr std::array activities{"starting", "idle", "training", "applying", "failed"};
  const Lesson& lesson = *state.lesson;
  return Json::object({{"state", activities[static_cast<std::size_t>(state.activity)]},
                       {"model", lesson.model ? Json(lesson.model->info().model) : Json()},
                       {"labels", lesson.labels},
                       {"pending", state.pending},
                       {"trained", lesson.model ? Json(workspace::to_iso(lesson.time)) : Json()},
                       {"error", text_or_null(state.error)}});
}

Json row_json(const workspace::ReportSummary& report) {
  return Json::object({{"id", id_json(report.key)},
                       {"report_id", report.id},
                       {"patient_id", report.patient_id},
                       {"time", report.time},
                       {"modality", report.modality},
                       {"snippet", report.excerpt},
                       {"blind", report.blind},
                       {"label", label_json(report.standing.label)},
                       {"predicted", label_json(report.predicted)},
                       {"review", !report.review_reason.empty()},
                       {"flagged", report.standing.flagged}});
}

Json entry_json(const Event& event, std::string_view report_id, std::string_view snippet,
                const Json& corrections) {
  return Json::object({{"id", id_json(event.id)},
                       {"report", id_json(event.report)},
                       {"report_id", report_id},
                       {"snippet", snippet},
                       {"user", event.user_name},
                       {"time", workspace::to_iso(event.time)},
                       {"action", name(event.action)},
                       {"label", label_json(event.label)},
                       {"flagged", event.flag.value_or(false)},
                       {"note", event.note},
                       {"corrections", corrections},
                       {"current", stands(event)}});
}

models::Prediction predict(const models::ReportClassifier& classifier, std::string text) {
  const Report report{.text = std::move(text)};
  std::vector<models::Prediction> predictions;
  const auto worker = classifier.worker();
  worker->set_threads(available_threads());
  worker->classify({&report, 1}, predictions);
  return std::move(predictions.front());
}

Json reading_json(const models::Prediction& prediction, std::string_view text,
                  std::string_view model) {
  const nlp::Verdict& verdict = prediction.reading.verdict;
  const models::CodePointIndex positions(text);
  const Json span = Json::object({{"start", positions.at(verdict.evidence.begin)},
                                  {"end", positions.at(verdict.evidence.end)}});
  return Json::object(
      {{"label", text_or_null(prediction.label)},
       {"probability", prediction.probability},
       {"review", prediction.needs_review()},
       {"review_reason", prediction.review_reason},
       {"side", name(verdict.side)},
       {"acuity", name(verdict.acuity)},
       {"evidence", models::evidence(prediction.reading, text)},
       {"evidence_span", verdict.evidence.empty() ? Json() : span},
       {"findings", Json::verbatim(models::findings_json(prediction.reading.findings, text))},
       {"model", model}});
}

Json report_view_json(const workspace::StoredReport& stored, workspace::UserId viewer,
                      const Json& reading) {
  const bool is_open = !stored.blind;
  std::vector<Json> history;
  std::optional<Json> own;
  std::optional<bool> own_flag;
  for (const Event& event : stored.history | std::views::reverse) {
    const bool is_own = event.user == viewer;
    if (event.action == Action::undo || (!is_open && !is_own)) continue;
    history.push_back(
        is_open && event.findings
            ? entry_json(event, stored.report.id, "", corrections_json(stored, *event.findings))
            : entry_json(event, stored.report.id));
    if (is_own && !own && stands(event)) own = history.back();
    if (is_own && !own_flag && !event.undone) own_flag = event.flag;
  }
  return Json::object({{"report", report_json(stored)},
                       {"blind", stored.blind},
                       {"reading", is_open ? reading : Json()},
                       {"label", is_open ? label_json(stored.standing.label) : Json()},
                       {"flagged", is_open ? stored.standing.flagged : own_flag.value_or(false)},
                       {"previous_label", is_open ? label_json(stored.previous_label) : Json()},
                       {"own", own},
                       {"history", Json::array(history)}});
}

}  // namespace clotscan::server
