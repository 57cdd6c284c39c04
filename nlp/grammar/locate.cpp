#include "nlp/grammar/locate.h"

#include <algorithm>

namespace clotscan::nlp {
namespace {

bool is_deep_leg(Vessel vessel) {
  return territory(vessel) == Territory::proximal_leg || territory(vessel) == Territory::distal_leg;
}

// What the sentences that name their places say, for the vaguer ones to lean on.
struct Anchors {
  struct Anchor {
    Vessel vessel;
    Side side;
    bool counts;
    bool operator==(const Anchor&) const = default;
  };
  std::vector<Anchor> vessels;
  bool other_clot = false;  // Thrombus or emboli that are not VTE.

  explicit Anchors(const Statements& statements) {
    for (const Statement& statement : statements) {
      const Finding& finding = statement.finding;
      if (finding.certainty == Certainty::absent) continue;
      other_clot = other_clot || statement.basis == Basis::look_alike ||
                   (statement.locus == Locus::elsewhere && statement.is_thrombus());
      const bool is_pe =
          statement.locus == Locus::implied && territory(finding.vessel) == Territory::lung;
      if ((statement.locus != Locus::named && !is_pe) ||
          (!statement.is_thrombus() && statement.basis != Basis::hint))
        continue;
      const Anchor anchor{finding.vessel, finding.side, statement.affirms()};
      if (std::ranges::find(vessels, anchor) == vessels.end()) vessels.push_back(anchor);
    }
    std::ranges::stable_partition(vessels, &Anchor::counts);
  }
};

// Whether "the DVT", "the thrombus" or "the emboli" can refer to a clot in this vessel.
bool can_refer_to(const Statement& statement, Vessel vessel) {
  const bool lung = territory(vessel) == Territory::lung;
  if (statement.locus == Locus::unknown) return lung || !statement.embolic;
  if (lung) return false;
  if (statement.locus == Locus::venous) return true;
  if (is_superficial(statement.finding.vessel))
    return is_superficial(vessel) || territory(vessel) == Territory::other;
  if (territory(vessel) == Territory::superficial_leg) return false;
  if (!statement.region) return true;
  if (statement.region == Vessel::leg) return is_deep_leg(vessel);
  return territory(vessel) == territory(*statement.region) ||
         (statement.region == Vessel::calf && vessel == Vessel::popliteal);
}

// The vessel that the kind of examination suggests, if any.
std::optional<Vessel> presume_vessel(const Statement& statement, const Anchors& anchors,
                                     const Exam& exam) {
  const bool vague_region = !statement.region ||
                            (statement.region == Vessel::leg && exam.part != Vessel::arm) ||
                            territory(*statement.region) == Territory::lung;
  const auto part = !vague_region                     ? statement.region
                    : statement.region == Vessel::leg ? statement.region
                                                      : exam.part;
  if (statement.locus == Locus::implied) {
    const bool superficial = is_superficial(statement.finding.vessel);
    if (!part) return statement.finding.vessel;
    if (!superficial) return part;
    return part == Vessel::arm ? Vessel::superficial_arm
           : is_in_limb(*part) ? Vessel::superficial_leg
                               : *part;
  }
  if (statement.locus == Locus::venous) return part ? part : Vessel::other_vein;
  if (statement.basis == Basis::web || (anchors.other_clot && statement.basis != Basis::unseen))
    return std::nullopt;
  if (statement.embolic)
    return exam.lungs || (!statement.affirms() && !exam.arteries && !exam.part)
               ? std::optional(Vessel::pulmonary)
               : std::nullopt;
  if (exam.of_veins && part && (!exam.of_lungs || statement.region)) return part;
  if (exam.of_lungs && !exam.of_veins) return Vessel::pulmonary;
  return std::nullopt;
}

// False if it cannot be placed.
bool locate(Statement& statement, const Anchors& anchors, const Exam& exam) {
  Finding& finding = statement.finding;
  const bool is_vague = statement.locus != Locus::implied || finding.vessel == Vessel::leg ||
                        finding.vessel == Vessel::superficial_leg;
  if (statement.locus == Locus::named || !is_vague) return statement.locus != Locus::elsewhere;
  if (statement.locus == Locus::elsewhere) return false;
  if (statement.basis == Basis::look_alike) {
    finding.vessel = Vessel::pulmonary;
    return statement.embolic;
  }

  if (statement.is_thrombus() && !statement.denies()) {
    for (const auto& anchor : anchors.vessels) {
      const bool other_side = finding.side != Side::none && anchor.side != Side::none &&
                              finding.side != Side::bilateral &&
                              combine(finding.side, anchor.side) != anchor.side;
      if (!can_refer_to(statement, anchor.vessel) ||
          (other_side && statement.locus == Locus::implied))
        continue;
      // "The clot" adds nothing where it may as well be the one in an artery or the heart.
      if (statement.locus == Locus::unknown &&
          (anchors.other_clot || (statement.basis == Basis::sign)))
        return false;
      if (statement.locus == Locus::unknown && !anchor.counts && !exam.of_lungs && !exam.of_veins)
        return false;
      finding.vessel = anchor.vessel;
      return true;
    }
  }
  if (statement.basis == Basis::sign && statement.locus == Locus::unknown && !exam.of_lungs &&
      !statement.denies())
    return false;
  const auto vessel = presume_vessel(statement, anchors, exam);
  if (!vessel) return false;
  finding.vessel = *vessel;
  const bool unnamed = finding.vessel == Vessel::leg || finding.vessel == Vessel::proximal_leg;
  if (unnamed && statement.affirms()) finding.review = Review::no_vein_named;
  return true;
}

}  // namespace

void locate_statements(Statements& statements, const Exam& exam) {
  const Anchors anchors(statements);
  std::size_t kept = 0;
  for (Statement& statement : statements) {
    if (!locate(statement, anchors, exam)) continue;
    Finding& finding = statement.finding;
    if (exam.part == Vessel::arm && finding.vessel == Vessel::superficial_leg)
      finding.vessel = Vessel::superficial_arm;
    if (statement.locus == Locus::named && finding.vessel == Vessel::leg && statement.affirms())
      finding.review = Review::no_vein_named;
    if (finding.side == Side::none && is_in_limb(finding.vessel)) finding.side = exam.side;
    if (!is_paired(finding.vessel)) finding.side = Side::none;
    if (territory(finding.vessel) != Territory::lung)
      finding.saddle = finding.right_heart_strain = false;
    statements[kept++] = statement;
  }
  statements.resize(kept);
}

}  // namespace clotscan::nlp
