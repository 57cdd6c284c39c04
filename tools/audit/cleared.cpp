#include "tools/audit/cleared.h"

#include "tools/audit/wording.h"

namespace clotscan::audit {
namespace {

using nlp::Side;
using nlp::Territory;
using nlp::Vessel;

// Where a report names its examination: its first lines, up to the first that tells of another.
Wording title_of(std::string_view text) {
  constexpr std::size_t longest_title = 300;
  return Wording(text.substr(0, longest_title))
      .before({". ", ".\n", "compar", "correlat", "prior", "history", "indication", "clinical",
               "reason", "findings", "impression"});
}

// A plain film, an echocardiogram and a CT without contrast rule out no clot, whatever they say.
bool cannot_show_clots(const Report& report) {
  const Wording modality(report.modality);
  if (modality.is({"cr", "dx", "dr", "ec"})) return true;
  const Wording name(fmt::format("{} {}", report.modality, title_of(report.text).text()));
  if (name.has({"angio", "venogra", "venous", "duplex", "perfusion"}) ||
      name.has_word({"cta", "ctpa", "ctv", "vq", "v/q"})) {
    return false;
  }
  if (name.has_word({"ct"})) {
    return name.has({"without contrast", "without iv contrast", "without intravenous contrast",
                     "noncontrast", "non-contrast", "unenhanced", "w/o contrast", "wo contrast"}) &&
           !name.has_word({"with", "w/wo", "w wo"}) && !name.has({" and w"});
  }
  return name.has({"x-ray", "xray", "radiograph", "portable chest", "chest portable", "pa and lat",
                   "ap and lat", "echocardiogra"}) ||
         name.has_word({"x ray", "xr", "cxr", "view", "views", "tte", "tee"});
}

// A look at the pulmonary arteries is a look at all of them, unless it says that it is not.
Sites cleared_in_lung(Vessel vessel, const Wording& says) {
  const bool is_partial = vessel == Vessel::pulmonary_trunk || vessel == Vessel::pulmonary_main ||
                          says.has_word({"central", "large", "saddle", "base", "bases"});
  if (!is_partial || says.has({"segmental", "peripheral"})) return extent(site(Vessel::pulmonary));
  if (says.has_word({"base", "bases"})) return 0;
  return bit(Site::saddle) | bit(site(Vessel::pulmonary_trunk));
}

// Veins that are cleared one by one add up to the thigh, the calf and the leg.
Sites with_wholes(Sites sites) {
  using enum Vessel;
  const auto has = [&](Vessel vein) { return (sites & bit(site(vein))) != 0; };
  if (has(femoral) && has(popliteal)) sites |= bit(site(proximal_leg));
  if (has(tibial) && has(peroneal)) sites |= bit(site(calf));
  if (has(proximal_leg) && has(calf)) sites |= bit(site(leg));
  return sites;
}

}  // namespace

Cleared find_cleared(const Report& report, std::span<const nlp::Finding> findings,
                     std::span<const nlp::Place> examined, bool negative) {
  Cleared cleared;
  if (cannot_show_clots(report)) return cleared;
  // A duplex of the leg starts at the groin.
  const Sites unseen =
      title_of(report.text).has({"venogra", "ctv", "mrv", "pelvi"}) ? 0 : bit(site(Vessel::iliac));
  const auto clear = [&](Vessel vessel, Side side, const Wording& says) {
    const bool in_lung = territory(vessel) == Territory::lung;
    const Sites sites = in_lung ? cleared_in_lung(vessel, says)
                                : bit(site(vessel)) | (extent(site(vessel)) & ~unseen);
    if (in_lung || side != Side::right) cleared.left |= sites;
    if (in_lung || side != Side::left) cleared.right |= sites;
  };

  bool above_knee = false;
  for (const nlp::Finding& finding : findings) {
    const bool gone =
        finding.certainty == nlp::Certainty::absent || finding.change == nlp::Change::resolved;
    if (!gone && !negative) continue;
    const Wording says(one_line(report.text, finding.sentence, finding.span));
    clear(finding.vessel, finding.side, says);
    above_knee = above_knee || finding.vessel == Vessel::proximal_leg;
    if (says.has({"no acute", "of acute", "for acute"}) && !says.has({"or chronic"}))
      cleared.of_acute_only = true;
  }
  for (const auto& [vessel, side] : examined) {
    if (vessel != Vessel::leg || !above_knee) clear(vessel, side, Wording(""));
  }
  cleared.left = with_wholes(cleared.left);
  cleared.right = with_wholes(cleared.right);
  return cleared;
}

}  // namespace clotscan::audit
