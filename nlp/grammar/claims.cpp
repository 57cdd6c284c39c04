#include "nlp/grammar/claims.h"

#include <tuple>
#include <utility>

namespace clotscan::nlp {

Group group(const Statement& statement) {
  const Vessel vessel = statement.finding.vessel;
  switch (territory(vessel)) {
    case Territory::lung:
      return Group::lung;
    case Territory::superficial_leg:
      return Group::superficial_leg;
    case Territory::other:
      return is_in_arm(vessel) ? Group::arm : Group::other;
    default:
      return Group::deep_leg;
  }
}

bool is_alike(const Statement& a, const Statement& b) {
  return group(a) == group(b) && !are_opposite(a.finding.side, b.finding.side);
}

bool covers(const Statement& wide, const Statement& narrow) {
  const Vessel vessel = wide.finding.vessel;
  const Vessel other = narrow.finding.vessel;
  if (!is_alike(wide, narrow)) return false;
  if (vessel == other || vessel == Vessel::pulmonary || vessel == Vessel::leg) return true;
  if (vessel == Vessel::arm) return !is_superficial(other);
  const bool whole_territory =
      vessel == Vessel::calf || vessel == Vessel::proximal_leg || vessel == Vessel::superficial_leg;
  return whole_territory && territory(vessel) == territory(other);
}

bool contradicts(const Statement& denial, const Statement& claim) {
  const Finding& no = denial.finding;
  const Finding& yes = claim.finding;
  const bool same_side = no.side == Side::none || combine(no.side, yes.side) == no.side;
  const bool same_age =
      no.acuity == yes.acuity || (no.acuity != Acuity::acute && no.acuity != Acuity::chronic);
  return denial.denies() && !denial.qualified && covers(denial, claim) && same_side && same_age;
}

Claims::Claims(Statements statements) : distinct_(std::move(statements)) {
  if (distinct_.size() < 64) return;
  const auto key = [](const Statement& s) {
    const Finding& f = s.finding;
    return std::tuple(f.vessel, f.side, f.acuity, f.certainty, f.change == Change::resolved,
                      f.section, s.basis, s.locus, s.bland, s.qualified, s.aside);
  };
  std::ranges::sort(distinct_, {}, key);
  distinct_.erase(std::ranges::unique(distinct_, {}, key).begin(), distinct_.end());
}

}  // namespace clotscan::nlp
