#include <nlohmann/json.hpp>

#include "models/evaluation/evaluation.h"

namespace clotscan::models {
namespace {

using Json = nlohmann::ordered_json;

// Each score as a plain number, and then all their intervals under one key.
void add_scores(Json& object, const std::vector<NamedScore>& scores) {
  Json intervals;
  for (const auto& [key, title, score] : scores) {
    object[std::string(key)] = score ? Json(score->value) : Json();
    intervals[std::string(key)] = score ? Json::array({score->low, score->high}) : Json();
  }
  object["intervals"] = std::move(intervals);
}

Json text_or_null(const std::string& text) { return text.empty() ? Json() : Json(text); }

}  // namespace

std::string to_json(const Evaluation& evaluation) {
  const metrics::ConfusionMatrix& matrix = evaluation.matrix;
  Json json{{"model", evaluation.classifier.model},
            {"lexicon", evaluation.classifier.lexicon_version},
            {"reports", matrix.total()},
            {"unread", matrix.predicted_count(std::nullopt)},
            {"unlabelled", evaluation.unlabelled}};
  add_scores(json, evaluation.scores);

  for (std::size_t truth = 0; truth < matrix.classes().size(); ++truth) {
    const std::string& label = matrix.classes()[truth];
    const auto& [precision, recall, f1] = evaluation.class_scores[truth];
    Json& entry = json["classes"][label];
    entry["reports"] = matrix.true_count(truth);
    add_scores(entry, {{"precision", {}, precision}, {"recall", {}, recall}, {"f1", {}, f1}});

    Json& row = json["confusion"][label];
    for (std::size_t predicted = 0; predicted < matrix.classes().size(); ++predicted) {
      row[matrix.classes()[predicted]] = matrix.count(truth, predicted);
    }
    row["unread"] = matrix.count(truth, std::nullopt);
  }

  Json& errors = json["errors"] = Json::array();
  for (const Mistake& mistake : evaluation.mistakes) {
    errors.push_back({{"report_id", mistake.report_id},
                      {"label", mistake.label},
                      {"predicted", text_or_null(mistake.predicted)},
                      {"review_reason", text_or_null(mistake.review_reason)},
                      {"evidence", text_or_null(mistake.evidence)}});
  }
  return json.dump(2) + '\n';
}

}  // namespace clotscan::models
