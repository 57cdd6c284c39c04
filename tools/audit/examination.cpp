#include "tools/audit/examination.h"

#include <algorithm>

#include "corpora/error.h"
#include "tools/audit/report_clots.h"
#include "tools/audit/wording.h"

namespace clotscan::audit {
namespace {

using nlp::Finding;
using nlp::Side;
using nlp::Territory;
using nlp::Vessel;

// A plain film cannot show a clot, whatever its report says.
bool is_plain_film(const Report& report) {
  constexpr std::size_t title_length = 40;
  const Wording modality(report.modality);
  const Wording title(std::string_view(report.text)
                          .substr(0, std::min(report.text.find_first_of(".\n"), title_length)));
  const auto says_so = [](const Wording& words) {
    return words.has({"x-ray", "xray", "x ray", "radiograph", "cxr", "xr "});
  };
  return modality.is({"xr", "cr", "dx", "dr"}) || says_so(modality) ||
         (report.modality.empty() && says_so(title) && !title.has({"ct", "duplex", "doppler"}));
}

void clear(Vessel vessel, Side side, Cleared& cleared) {
  // A look at the pulmonary arteries is a look at all of them, and at both lungs.
  const bool in_lung = territory(vessel) == Territory::lung;
  const Sites sites = extent(site(in_lung ? Vessel::pulmonary : vessel));
  if (in_lung || side != Side::right) cleared.left |= sites;
  if (in_lung || side != Side::left) cleared.right |= sites;
}

}  // namespace

Examination Examiner::examine(const Report& report, std::optional<Time> time,
                              const models::Prediction& prediction, const Judgement& judgement) {
  const std::span<const Finding> findings =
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
  if (!result.review_reason.empty() || is_plain_film(report)) return result;

  const bool negative = result.label == Label::no_vte;
  for (const Finding& finding : findings) {
    const bool gone =
        finding.certainty == nlp::Certainty::absent || finding.change == nlp::Change::resolved;
    if (gone || negative) clear(finding.vessel, finding.side, result.cleared);
  }
  if (negative && prediction.reading.verdict.label) {
    for (const auto& [vessel, side] : reader_.find_examined(report.text, scratch_)) {
      clear(vessel, side, result.cleared);
    }
  }
  return result;
}

}  // namespace clotscan::audit
