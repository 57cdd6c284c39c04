#include "nlp/verdict.h"

#include <algorithm>
#include <array>
#include <tuple>

namespace clotscan::nlp {
namespace {

// The territories, each with its class, from the one that outranks all others.
constexpr auto ranking = std::to_array<std::pair<Territory, Label>>({
    {Territory::lung, Label::pe_only},
    {Territory::proximal_leg, Label::proximal_dvt},
    {Territory::distal_leg, Label::distal_dvt},
    {Territory::other, Label::other_dvt},
    {Territory::superficial_leg, Label::thrombophlebitis},
});

std::size_t rank(const Finding& finding) {
  const auto* place =
      std::ranges::find(ranking, territory(finding.vessel), &std::pair<Territory, Label>::first);
  return place - ranking.begin();
}

// Orders findings by how well their sentence explains the verdict.
auto weight(const Finding& finding) {
  const bool doubted = finding.review != Review::none && !finding.overruled;
  return std::tuple(finding.counts(), finding.counts() ? ranking.size() - rank(finding) : doubted,
                    !finding.overruled, finding.section);
}

}  // namespace

Verdict decide(std::span<const Finding> findings) {
  Verdict verdict{.label = Label::no_vte};
  if (findings.empty()) return verdict;

  bool deep_vein = false;
  for (const Finding& finding : findings) {
    if (finding.review != Review::none &&
        (verdict.review == Review::none || finding.review < verdict.review)) {
      verdict.review = finding.review;
    }
    if (!finding.counts()) continue;
    verdict.side = combine(verdict.side, finding.side);
    verdict.acuity = combine(verdict.acuity, finding.acuity);
    const Territory place = territory(finding.vessel);
    deep_vein = deep_vein || (place != Territory::lung && place != Territory::superficial_leg);
  }

  const Finding& deciding = *std::ranges::max_element(findings, {}, weight);
  verdict.evidence = deciding.sentence;
  if (deciding.counts()) {
    const Label label = ranking[rank(deciding)].second;
    verdict.label = label == Label::pe_only && deep_vein ? Label::pe_and_dvt : label;
  }
  return verdict;
}

}  // namespace clotscan::nlp
