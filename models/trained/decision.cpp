#include "models/trained/decision.h"

#include "models/learners/classifier.h"
#include "nlp/verdict.h"

namespace clotscan::models {
namespace {

// The side, acuity and evidence of only those clots, sure or possible, that could give `label`.
nlp::Verdict verdict_for(Label label, const nlp::Reading& reading) {
  std::vector<nlp::Finding> fitting;
  for (nlp::Finding finding : reading.findings) {
    if (finding.certainty == nlp::Certainty::possible) finding.certainty = nlp::Certainty::probable;
    if (!finding.counts()) continue;
    const auto alone = nlp::decide({&finding, 1}).label;
    if (label == Label::pe_and_dvt ? alone != Label::thrombophlebitis : alone == label) {
      fitting.push_back(finding);
    }
  }
  nlp::Verdict verdict = nlp::decide(fitting);
  if (fitting.empty() && label != Label::no_vte) verdict.acuity = nlp::Acuity::unspecified;
  // Whoever checks a negative wants the sentence in which the reader saw a clot.
  if (label == Label::no_vte) verdict.evidence = reading.verdict.evidence;
  verdict.label = label;
  verdict.review = reading.verdict.review;
  return verdict;
}

}  // namespace

Decider::Decider(std::span<const std::string> classes) : classes_(classes) {
  for (const std::string& own : classes) meanings_.push_back(parse_label(own));
}

void Decider::decide(std::span<const double> probabilities, Prediction& prediction) const {
  const std::size_t best = learners::most_probable(probabilities);
  prediction.label = classes_[best];
  prediction.probability = probabilities[best];
  prediction.probabilities.assign(probabilities.begin(), probabilities.end());

  nlp::Reading& reading = prediction.reading;
  const bool overrules = meanings_[best] && meanings_[best] != reading.verdict.label;
  if (overrules) reading.verdict = verdict_for(*meanings_[best], reading);
  if (prediction.needs_review()) return;
  if (overrules && probabilities[best] < sure_enough_to_overrule) {
    prediction.review_reason = "differs_from_reader";
  } else if (probabilities[best] < sure_enough) {
    prediction.review_reason = "low_probability";
  }
}

}  // namespace clotscan::models
