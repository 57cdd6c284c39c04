// The queue, saving and undoing labels, and settling those on which readers differ.
#include "tools/workspace/labels.h"

#include "tools/server/api/corrections.h"
#include "tools/server/api/routes.h"
#include "tools/server/api/views.h"
#include "tools/workspace/counts.h"
#include "tools/workspace/double_reading.h"
#include "tools/workspace/queue.h"
#include "tools/workspace/validation.h"

namespace clotscan::server {
namespace {

using workspace::Action;
using workspace::Role;

constexpr std::size_t longest_key = 64;

// The latest model's suggestion, with the stored findings, since those are what people correct.
Json suggestion(const workspace::StoredReport& stored, const models::ReportClassifier& classifier) {
  models::Prediction prediction = predict(classifier, stored.report.text);
  prediction.reading.findings = stored.classification.reading.findings;
  return reading_json(prediction, stored.report.text, classifier.info().model);
}

Json next_json(Call& call) {
  if (extend_validation_sample(call.workspace())) call.services.trainer.notice();
  const TrainerState training = call.services.trainer.state();
  const auto assignment = next_report(call.workspace(), call.user(), training.lesson->ranked);
  const auto task = [&](const workspace::StoredReport& held) {
    return report_view_json(held, call.user(), suggestion(held, *training.classifier));
  };
  const auto counts = count_by_user(call.workspace(), call.user());
  return Json::object({{"task", Json::maybe(assignment, task)},
                       {"labelled", counts.empty() ? 0 : counts.front().labelled},
                       {"training", training_json(training)}});
}

workspace::Entry read_entry(const Fields& body, Action with_label) {
  workspace::Entry entry{.action = with_label, .client_key = body.text("key", longest_key)};
  if (entry.client_key.size() < 8) throw UsageError("key needs at least 8 characters");
  if (!body.is_null("label") || with_label == Action::adjudicate) {
    entry.label = parse_name<Label>("label", body.text("label"));
  } else {
    entry.action = body.has("keep") && body.boolean("keep") ? Action::remark : Action::skip;
  }
  if (body.has("flagged")) entry.flag = body.boolean("flagged");
  if (body.has("note")) entry.note = body.text("note", longest_note);
  return entry;
}

Response save_answer(Call& call, Action with_label) {
  const Fields body(call.request);
  workspace::Entry entry = read_entry(body, with_label);
  entry.report = workspace::ReportKey{call.id};
  const bool wants_next = body.has("next") && body.boolean("next");
  if (body.has("corrections")) {
    if (const auto changes = body.objects("corrections", most_corrections); !changes.empty()) {
      entry.findings =
          apply_corrections(view_report(call.workspace(), call.user(), entry.report), changes);
    } else {
      entry.drops_corrections = true;
    }
  }
  const workspace::Saved saved = save(call.workspace(), call.user(), entry);
  if (!saved.repeated) call.services.trainer.notice(entry.label ? 1 : 0);
  return json_response(Json::object(
      {{"entry", entry_json(saved.event, "")}, {"next", wants_next ? next_json(call) : Json()}}));
}

Response save_label(Call& call) { return save_answer(call, Action::label); }
Response adjudicate(Call& call) { return save_answer(call, Action::adjudicate); }
Response take_next(Call& call) { return json_response(next_json(call)); }

Response undo_label(Call& call) {
  const auto undone = undo(call.workspace(), call.user(), workspace::EventId{call.id});
  if (!undone.repeated) call.services.trainer.notice(undone.event.label ? 1 : 0);
  return take_next(call);
}

Response list_labels(Call& call) {
  return json_response(
      page_json(list_history(call.workspace(), call.user(), call.paging()), [](const auto& item) {
        return entry_json(item.event, item.report.id, item.report.excerpt);
      }));
}

Json dispute_json(const workspace::Dispute& dispute) {
  const auto entry = [&](const auto& event) { return entry_json(event, dispute.report.id); };
  const std::span shown(dispute.readings.data(),
                        dispute.report.blind ? 0 : dispute.readings.size());
  return Json::object(
      {{"report", row_json(dispute.report)}, {"entries", Json::array(shown, entry)}});
}

Response get_disputes(Call& call) {
  return json_response(
      page_json(list_disputes(call.workspace(), call.user(), call.paging()), dispute_json));
}

Response get_agreement(Call& call) {
  const workspace::Agreement agreement = measure_agreement(call.workspace());
  const auto count = [&](Label first, Label second) {
    return agreement.matrix.count(static_cast<std::size_t>(first),
                                  static_cast<std::size_t>(second));
  };
  const auto row = [&](Label first) {
    return Json::array(all_labels, [&](Label second) { return count(first, second); });
  };
  std::uint64_t agreed = 0;
  for (const Label label : all_labels) agreed += count(label, label);
  return json_response(Json::object({{"pairs", agreement.matrix.total()},
                                     {"agreed", agreed},
                                     {"kappa", estimate_json(agreement.kappa)},
                                     {"disputes", agreement.disputed},
                                     {"matrix", Json::array(all_labels, row)}}));
}

}  // namespace

std::vector<Route> label_routes() {
  return {{"POST", "/api/queue/next", Role::annotator, take_next},
          {"POST", "/api/reports/{id}/labels", Role::annotator, save_label},
          {"GET", "/api/labels", Role::annotator, list_labels},
          {"POST", "/api/labels/{id}/undo", Role::annotator, undo_label},
          {"GET", "/api/agreement", Role::annotator, get_agreement},
          {"GET", "/api/disputes", Role::coder, get_disputes},
          {"POST", "/api/reports/{id}/adjudication", Role::coder, adjudicate}};
}

}  // namespace clotscan::server
