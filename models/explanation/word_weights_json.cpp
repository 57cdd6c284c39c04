// An explanation as the command, its page and the server all give it.
#include <fmt/ranges.h>

#include <cmath>

#include "corpora/table/row_batch.h"
#include "models/evidence.h"
#include "models/explanation/word_weights.h"

namespace clotscan::models {
namespace {

std::string text_or_null(std::string_view text) {
  std::string json;
  if (text.empty()) return "null";
  append_json_string(json, text);
  return json;
}

// Adding zero turns -0 into 0.
double rounded(double value) { return std::round(value * 1e4) / 1e4 + 0.0; }

}  // namespace

std::string explanation_members(const Explanation& explanation, std::string_view text) {
  const CodePointIndex positions(text);
  const auto list = [&](const std::vector<Weight>& weights, bool with_words) {
    std::vector<std::string> items;
    items.reserve(weights.size());
    for (const auto& [span, weight] : weights) {
      items.push_back(
          fmt::format(R"({{{}"start":{},"end":{},"weight":{}}})",
                      with_words ? R"("word":)" + text_or_null(span.of(text)) + ',' : "",
                      positions.at(span.begin), positions.at(span.end), rounded(weight)));
    }
    return fmt::format("[{}]", fmt::join(items, ","));
  };
  const Prediction& prediction = explanation.prediction;
  std::string_view skipped;
  if (explanation.for_class.empty()) {
    skipped = prediction.label.empty() ? prediction.review_reason : "too_long";
  }
  return fmt::format(
      R"("label":{},"probability":{},"class":{},"skipped":{},"words":{},"sentences":{})",
      text_or_null(prediction.label),
      prediction.probability ? fmt::to_string(rounded(*prediction.probability)) : "null",
      text_or_null(explanation.for_class), text_or_null(skipped), list(explanation.words, true),
      list(explanation.sentences, false));
}

}  // namespace clotscan::models
