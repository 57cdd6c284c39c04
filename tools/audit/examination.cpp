#include "tools/audit/examination.h"

#include "corpora/error.h"
#include "tools/audit/cleared.h"
#include "tools/audit/report_clots.h"
#include "tools/audit/wording.h"

namespace clotscan::audit {

Examination Examiner::examine(const Report& report, std::optional<Time> time,
                              const models::Prediction& prediction, const Judgement& judgement) {
  const std::span<const nlp::Finding> findings =
      judgement.findings.value_or(prediction.reading.findings);
  Examination result{.report_id = report.id,
                     .modality = report.modality,
                     .time = time,
                     .label = judgement.label ? judgement.label : parse_label(prediction.label),
                     .by_person = judgement.label.has_value(),
                     .review_reason = std::string(judgement.label ? "" : prediction.review_reason),
                     .evidence = one_line(report.text, prediction.reading.verdict.evidence)};
  if (!result.label && !prediction.label.empty()) {
    throw InputError("the audit needs a model of the seven classes, and \"{}\" is none of them",
                     prediction.label);
  }
  if (!result.label) return result;
  if (result.label != Label::no_vte) {
    result.clots = find_clots(*result.label, findings, report.text, result.evidence);
  }
  if (!result.review_reason.empty()) return result;

  const bool negative = result.label == Label::no_vte;
  std::vector<nlp::Place> examined;
  if (negative && prediction.reading.verdict.label)
    examined = reader_.find_examined(report.text, scratch_);
  if (!findings.empty() || !examined.empty())
    result.cleared = find_cleared(report, findings, examined, negative);
  return result;
}

}  // namespace clotscan::audit
