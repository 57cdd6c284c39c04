// Records as the API sends them, each after the schema of its name in openapi.json. Whatever is
// sent about a report passes through here, which is where a blind one loses its answers.
#pragma once

#include <span>

#include "corpora/times.h"
#include "tools/server/http/json.h"
#include "tools/server/learning/trainer.h"
#include "tools/workspace/accounts.h"
#include "tools/workspace/reports.h"

namespace clotscan::audit {
struct Code;
}

namespace clotscan::server {

template <typename Id>
Json id_json(Id id) {
  return static_cast<std::int64_t>(id);
}

template <typename Item>
Json page_json(const workspace::Page<Item>& page, const auto& convert) {
  return Json::object({{"total", page.total}, {"items", Json::array(page.items, convert)}});
}

Json label_json(std::optional<Label> label);
Json code_json(const audit::Code& code);
Json estimate_json(const metrics::Score& score);
Json user_json(const workspace::User& user);
Json training_json(const TrainerState& state);
Json report_json(const workspace::StoredReport& stored);
Json row_json(const workspace::ReportSummary& report);
Json entry_json(const workspace::Event& event, std::string_view report_id,
                std::string_view snippet = "", const Json& corrections = Json::verbatim("[]"));

// What `classifier` makes of `text`. Its names last as long as the classifier.
models::Prediction predict(const models::ReportClassifier& classifier, std::string text);
Json reading_json(const models::Prediction& prediction, std::string_view text,
                  std::string_view model);

// `reading` is sent unless the report is blind.
Json report_view_json(const workspace::StoredReport& stored, workspace::UserId viewer,
                      const Json& reading);

}  // namespace clotscan::server
