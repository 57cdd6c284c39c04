// Reading reports: one that is pasted, one from the archive, a search, and those like another.
#include <algorithm>

#include "corpora/times.h"
#include "models/explanation/word_weights.h"
#include "tools/server/api/routes.h"
#include "tools/server/api/views.h"
#include "tools/workspace/search.h"
#include "tools/workspace/stored_models.h"

namespace clotscan::server {
namespace {

using workspace::ReportKey;
using workspace::Role;

constexpr std::size_t similar_count = 10;

std::optional<std::chrono::year_month_day> read_day(const Request& request, const char* field) {
  try {
    const auto time = TimeColumn(DateOrder::ymd).read(request.query(field));
    if (!time) return std::nullopt;
    return std::chrono::year_month_day(std::chrono::floor<std::chrono::days>(time->value));
  } catch (const InputError&) {
    throw UsageError("{} must be a date, such as 2025-01-31", field);
  }
}

workspace::Search read_search(const Request& request) {
  using enum workspace::Status;
  workspace::Search search{.words = request.query("q"),
                           .from = read_day(request, "from"),
                           .to = read_day(request, "to")};
  if (const std::string label = request.query("class"); !label.empty()) {
    search.classes = {parse_name<Label>("class", label)};
  }
  const std::string flag = request.query("flag");
  if (flag == "flagged") {
    search.flagged = true;
  } else if (flag == "review") {
    search.needs_review = true;
  } else if (flag == "labelled") {
    search.statuses = {imported, single, agreed, adjudicated};
  } else if (flag == "unlabelled") {
    search.statuses = {unlabelled, outdated, disputed};
  } else if (!flag.empty()) {
    throw UsageError("flag must be flagged, review, labelled or unlabelled");
  }
  return search;
}

Response classify(Call& call) {
  const std::string text = Fields(call.request).text("text");
  const auto classifier = call.services.trainer.state().classifier;
  return json_response(reading_json(predict(*classifier, text), text, classifier->info().model));
}

Response explain_text(Call& call) {
  const std::string text = Fields(call.request).text("text");
  const auto classifier = call.services.trainer.state().classifier;
  models::Explainer explainer(*classifier, models::ExplanationOptions::suiting(classifier->info()),
                              /*threads=*/1);
  return json_response(
      Json::verbatim('{' + explanation_members(explainer.explain(text), text) + '}'));
}

Response search_reports(Call& call) {
  return json_response(page_json(
      search(call.workspace(), call.user(), read_search(call.request), call.paging()), row_json));
}

Response get_report(Call& call) {
  const auto stored = view_report(call.workspace(), call.user(), ReportKey{call.id});
  std::string model = "reader";
  for (const workspace::StoredModel& each : list_models(call.workspace())) {
    if (each.applied) model = each.name;
  }
  const Json reading = reading_json(stored.classification.prediction(), stored.report.text, model);
  return json_response(report_view_json(stored, call.user(), reading));
}

Response similar_reports(Call& call) {
  const ReportKey key{call.id};
  const auto asked = summarize(call.workspace(), call.user(), {&key, 1});
  if (asked.empty()) throw workspace::NotFoundError("there is no such report");
  const auto archive = call.services.trainer.state().archive;
  if (!archive || archive->keys().empty() || key > archive->keys().back()) {
    throw Refusal(Status::unavailable, "the archive is still being read; try again in a moment");
  }
  // The classes of its neighbours would give a blind report's away.
  const auto place = asked.front().blind ? std::nullopt : archive->find(key);
  const auto similar =
      place ? archive->most_similar(*place, similar_count) : std::vector<Similar>();
  std::vector<ReportKey> keys(similar.size());
  std::ranges::transform(similar, keys.begin(), &Similar::key);
  std::vector<Json> neighbours;
  for (const auto& report : summarize(call.workspace(), call.user(), keys)) {
    const double similarity = similar[neighbours.size()].similarity;
    neighbours.push_back(Json::object({{"report", row_json(report)}, {"similarity", similarity}}));
  }
  return json_response(Json::array(neighbours));
}

}  // namespace

std::vector<Route> report_routes() {
  return {{"POST", "/api/classify", Role::annotator, classify},
          {"POST", "/api/explain", Role::annotator, explain_text},
          {"GET", "/api/reports", Role::annotator, search_reports},
          {"GET", "/api/reports/{id}", Role::annotator, get_report},
          {"GET", "/api/reports/{id}/similar", Role::annotator, similar_reports}};
}

}  // namespace clotscan::server
