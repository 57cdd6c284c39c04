#include <nlohmann/json.hpp>

#include "models/evaluation/evaluation.h"
#include "models/evidence.h"
#include "models/metrics/score_json.h"

namespace clotscan::models {
namespace {

using Json = nlohmann::ordered_json;

Json text_or_null(const std::string& text) { return text.empty() ? Json() : Json(text); }

// Null for a classifier that gives no probabilities. Empty bins are left out.
Json calibration_json(const metrics::Calibration& calibration) {
  const std::optional<double> expected_error = calibration.expected_error();
  if (!expected_error) return {};
  constexpr double count = metrics::Calibration::bin_count;
  Json bins = Json::array();
  for (std::size_t i = 0; i < calibration.bins().size(); ++i) {
    const auto& [right, probability_sum] = calibration.bins()[i];
    const metrics::Score accuracy = wilson(right);
    if (!accuracy) continue;
    bins.push_back({{"low", static_cast<double>(i) / count},
                    {"high", static_cast<double>(i + 1) / count},
                    {"reports", right.trials},
                    {"mean_probability", probability_sum / static_cast<double>(right.trials)},
                    {"accuracy", accuracy->value},
                    {"interval", Json::array({accuracy->low, accuracy->high})}});
  }
  return {{"expected_error", *expected_error}, {"bins", std::move(bins)}};
}

void add_report(Json& error, const ShownReport& report) {
  const nlp::Span span = report.reading.verdict.evidence;
  const CodePointIndex positions(report.text);
  error["text"] = report.text;
  error["evidence_span"] = span.begin == span.end ? Json()
                                                  : Json{{"start", positions.at(span.begin)},
                                                         {"end", positions.at(span.end)}};
  error["findings"] = Json::parse(findings_json(report.reading.findings, report.text));
}

Json describe(const Evaluation& evaluation) {
  const metrics::ConfusionMatrix& matrix = evaluation.matrix;
  Json json{{"model", evaluation.classifier.model},
            {"lexicon", evaluation.classifier.lexicon_version},
            {"reports", matrix.total()},
            {"unread", matrix.predicted_count(std::nullopt)},
            {"unlabelled", evaluation.unlabelled}};
  if (evaluation.folds > 0) json["folds"] = evaluation.folds;
  json.update(scores_json(evaluation.scores));

  for (std::size_t truth = 0; truth < matrix.classes().size(); ++truth) {
    const std::string& label = matrix.classes()[truth];
    const auto& [precision, recall, f1] = evaluation.class_scores[truth];
    Json& entry = json["classes"][label];
    entry["reports"] = matrix.true_count(truth);
    entry.update(metrics::scores_json(
        {{"precision", {}, precision}, {"recall", {}, recall}, {"f1", {}, f1}}));

    Json& row = json["confusion"][label];
    for (std::size_t predicted = 0; predicted < matrix.classes().size(); ++predicted) {
      row[matrix.classes()[predicted]] = matrix.count(truth, predicted);
    }
    row["unread"] = matrix.count(truth, std::nullopt);
  }

  json["calibration"] = calibration_json(evaluation.calibration);

  Json& errors = json["errors"] = Json::array();
  for (const Mistake& mistake : evaluation.mistakes) {
    errors.push_back({{"report_id", mistake.report_id},
                      {"label", mistake.label},
                      {"predicted", text_or_null(mistake.predicted)},
                      {"probability", mistake.probability ? Json(*mistake.probability) : Json()},
                      {"review_reason", text_or_null(mistake.review_reason)},
                      {"evidence", text_or_null(mistake.evidence)}});
  }
  return json;
}

}  // namespace

std::string to_json(const Evaluation& evaluation) { return describe(evaluation).dump(2) + '\n'; }

std::string to_page_json(const Evaluation& evaluation) {
  Json json = describe(evaluation);
  json["kind"] = "evaluation";
  // JavaScript reorders keys that look like numbers, and classes may be named so.
  json["class_names"] = evaluation.matrix.classes();
  for (const NamedScore& score : evaluation.scores) {
    json["titles"][std::string(score.key)] = score.title;
  }
  for (std::size_t i = 0; i < evaluation.mistakes.size(); ++i) {
    if (const auto& shown = evaluation.mistakes[i].shown) add_report(json["errors"][i], *shown);
  }
  return json.dump();
}

}  // namespace clotscan::models
