#include "models/evaluation/evaluation.h"

#include <algorithm>
#include <utility>

#include "corpora/label.h"
#include "models/evidence.h"

namespace clotscan::models {

Evaluator::Evaluator(const ClassifierInfo& classifier, std::size_t texts_kept)
    : result_{.classifier = classifier, .matrix = metrics::ConfusionMatrix(classifier.classes)},
      texts_kept_(texts_kept),
      negative_(place_of(name(Label::no_vte))) {}

void Evaluator::add(const Report& report, const Answer& answer, const Prediction& prediction) {
  if (!answer.label) {
    ++result_.unlabelled;
    return;
  }
  const auto predicted = place_of(prediction.label);
  result_.matrix.add(*answer.label, predicted);
  if (prediction.probability) {
    result_.calibration.add(*prediction.probability, predicted == answer.label);
  }
  if (predicted != answer.label) {
    result_.mistakes.push_back({.report_id = report.id,
                                .label = result_.classifier.classes[*answer.label],
                                .predicted = std::string(prediction.label),
                                .review_reason = std::string(prediction.review_reason),
                                .evidence = evidence(prediction.reading, report.text),
                                .probability = prediction.probability});
    if (result_.mistakes.size() <= texts_kept_) {
      result_.mistakes.back().shown = {report.text, prediction.reading};
    }
  }
  if (negative_ && answer.label != negative_) {
    // A missed clot has no side either, and must not pass for a clot in an unpaired vein.
    const bool found = predicted && predicted != negative_;
    const nlp::Verdict& verdict = prediction.reading.verdict;
    if (answer.side) right_side_.add(found && verdict.side == answer.side);
    if (answer.acuity) right_acuity_.add(found && verdict.acuity == answer.acuity);
  }
  if (answer.needs_review) {
    (*answer.needs_review ? flagged_when_needed_ : flagged_otherwise_)
        .add(prediction.needs_review());
  }
}

Evaluation Evaluator::finish(std::uint64_t seed) && {
  Rng rng(seed);
  metrics::Scores all = metrics::score(result_.matrix, rng);
  result_.class_scores = std::move(all.classes);
  std::vector<NamedScore>& scores = result_.scores;
  scores = {{"accuracy", "Accuracy (micro-F1)", all.accuracy},
            {"macro_f1", "Macro-F1, over the classes in the labels", all.macro_f1},
            {"weighted_f1", "Weighted F1", all.weighted_f1}};
  if (negative_) {
    const auto detection = metrics::score_detection(result_.matrix, *negative_);
    const auto positives = metrics::score(result_.matrix.without(*negative_), rng);
    scores.insert(scores.end(),
                  {{"sensitivity", "VTE or not: sensitivity", detection.sensitivity},
                   {"specificity", "VTE or not: specificity", detection.specificity},
                   {"ppv", "VTE or not: PPV", detection.ppv},
                   {"positives_accuracy", "Positives: six-class accuracy", positives.accuracy},
                   {"positives_macro_f1", "Positives: six-class macro-F1", positives.macro_f1}});
  }
  for (const NamedScore& optional : std::initializer_list<NamedScore>{
           {"side_accuracy", "Positives: side right", wilson(right_side_)},
           {"acuity_accuracy", "Positives: acuity right", wilson(right_acuity_)},
           {"flagged_when_needed", "Flagged, of those that need review",
            wilson(flagged_when_needed_)},
           {"flagged_otherwise", "Flagged, of the others", wilson(flagged_otherwise_)}}) {
    if (optional.score) scores.push_back(optional);
  }
  return std::move(result_);
}

std::optional<std::size_t> Evaluator::place_of(std::string_view label) const {
  const std::vector<std::string>& classes = result_.classifier.classes;
  const auto found = std::ranges::find(classes, label);
  if (found == classes.end()) return std::nullopt;
  return found - classes.begin();
}

}  // namespace clotscan::models
