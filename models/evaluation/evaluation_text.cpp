#include <fmt/format.h>

#include <ranges>

#include "models/evaluation/evaluation.h"
#include "models/evidence.h"
#include "models/metrics/score_text.h"

namespace clotscan::models {
namespace {

constexpr std::size_t mistakes_shown = 50;

using metrics::align;
using metrics::show;
using Row = metrics::TextRow;

std::string score_table(const Evaluation& evaluation) {
  std::vector<Row> rows{{"Score", "value (95% CI)"}};
  for (const NamedScore& named : evaluation.scores) {
    rows.push_back({std::string(named.title), show(named.score)});
  }
  return align(rows);
}

std::string class_table(const Evaluation& evaluation) {
  std::vector<Row> rows{{"Class", "reports", "precision", "recall", "F1"}};
  for (std::size_t i = 0; i < evaluation.class_scores.size(); ++i) {
    const metrics::ClassScores& scores = evaluation.class_scores[i];
    rows.push_back({evaluation.matrix.classes()[i], std::to_string(evaluation.matrix.true_count(i)),
                    show(scores.precision), show(scores.recall), show(scores.f1)});
  }
  return align(rows);
}

std::string confusion_table(const metrics::ConfusionMatrix& matrix) {
  const std::size_t size = matrix.classes().size();
  std::vector<Row> rows{{"Label \\ predicted"}};
  for (std::size_t truth = 0; truth < size; ++truth) {
    rows.front().push_back(fmt::format("({})", truth + 1));
    Row& row = rows.emplace_back(1, fmt::format("({}) {}", truth + 1, matrix.classes()[truth]));
    for (std::size_t i = 0; i < size; ++i) row.push_back(std::to_string(matrix.count(truth, i)));
    row.push_back(std::to_string(matrix.count(truth, std::nullopt)));
  }
  rows.front().emplace_back("unread");
  return align(rows);
}

std::string mistake_list(const std::vector<Mistake>& mistakes) {
  std::string text = fmt::format("Errors: {}", mistakes.size());
  if (mistakes.size() > mistakes_shown) {
    text += fmt::format(" (the first {} follow; --json lists all)", mistakes_shown);
  }
  for (const Mistake& mistake : mistakes | std::views::take(mistakes_shown)) {
    text += fmt::format("\n{}: labelled {}, {}", fold_white_space(mistake.report_id), mistake.label,
                        mistake.predicted.empty() ? "unread" : "predicted " + mistake.predicted);
    if (!mistake.review_reason.empty()) text += ", flagged " + mistake.review_reason;
    if (!mistake.evidence.empty()) text += "\n    " + mistake.evidence;
  }
  return text + '\n';
}

}  // namespace

std::string to_text(const Evaluation& evaluation) {
  std::string text = fmt::format("Reports scored: {}\n", evaluation.matrix.total());
  if (evaluation.folds > 0) {
    text += fmt::format("Cross-validated in {} folds, each by a model that did not see it\n",
                        evaluation.folds);
  }
  if (const auto gap = evaluation.calibration.expected_error()) {
    text += fmt::format("Mean gap between probability and accuracy: {:.3f}\n", *gap);
  }
  if (const std::uint64_t unread = evaluation.matrix.predicted_count(std::nullopt); unread > 0) {
    text += fmt::format("Unread, and counted as errors: {}\n", unread);
  }
  if (evaluation.unlabelled > 0) {
    text += fmt::format("Without a label, and left out: {}\n", evaluation.unlabelled);
  }
  return text + '\n' + score_table(evaluation) + class_table(evaluation) +
         confusion_table(evaluation.matrix) + mistake_list(evaluation.mistakes);
}

}  // namespace clotscan::models
