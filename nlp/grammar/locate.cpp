#include "nlp/grammar/locate.h"

#include <algorithm>
#include <tuple>

namespace clotscan::nlp {
namespace {

// A clot that its own sentence has placed, for vaguer sentences to refer to.
struct Anchor {
  Vessel vessel;
  Side side;
  bool counts;

  bool operator==(const Anchor&) const = default;
};

// "DVT" and "thrombophlebitis" leave the vein open; "PE" and "PVT" do not.
bool has_vessel(const Statement& statement) {
  const Vessel vessel = statement.finding.vessel;
  return statement.locus == Locus::named ||
         (statement.locus == Locus::implied && vessel != Vessel::leg &&
          vessel != Vessel::superficial_leg);
}

// Whether "the DVT", "the thrombus" or "the emboli" can refer to this clot.
bool can_refer_to(const Statement& statement, const Anchor& anchor) {
  const Territory place = territory(anchor.vessel);
  if (statement.locus == Locus::unknown) return place == Territory::lung || !statement.embolic;
  if (place == Territory::lung) return false;
  if (statement.locus == Locus::venous) return true;
  if (are_opposite(statement.finding.side, anchor.side)) return false;
  if (is_superficial(statement.finding.vessel))
    return is_superficial(anchor.vessel) || place == Territory::other;
  if (place == Territory::superficial_leg) return false;
  if (statement.region == Vessel::leg) return place != Territory::other;
  return !statement.region || place == territory(*statement.region) ||
         (statement.region == Vessel::calf && anchor.vessel == Vessel::popliteal);
}

class Locator {
 public:
  Locator(const Statements& statements, const Exam& exam) : exam_(exam) {
    for (const Statement& statement : statements) {
      const Finding& finding = statement.finding;
      if (finding.certainty == Certainty::absent) continue;
      look_alike_ = look_alike_ || statement.basis == Basis::look_alike;
      other_clot_ = other_clot_ || look_alike_ ||
                    (statement.locus == Locus::elsewhere && statement.is_thrombus());
      const Anchor anchor{finding.vessel, finding.side, statement.affirms()};
      if (has_vessel(statement) && (statement.is_thrombus() || statement.basis == Basis::hint) &&
          std::ranges::find(anchors_, anchor) == anchors_.end()) {
        anchors_.push_back(anchor);
      }
    }
    std::ranges::sort(anchors_, {},
                      [](const Anchor& a) { return std::tuple(!a.counts, a.vessel, a.side); });
  }

  [[nodiscard]] std::optional<Vessel> locate(Statement& statement) const {
    if (has_vessel(statement)) return statement.finding.vessel;
    if (statement.locus == Locus::elsewhere) return std::nullopt;
    if (statement.basis == Basis::look_alike) {
      if (statement.embolic) return Vessel::pulmonary;
      // "Tumour thrombus" names the report's one clot in a vein of the trunk.
      if (anchors_.empty() || territory(anchors_.front().vessel) != Territory::other)
        return std::nullopt;
      statement.locus = Locus::named;
      return anchors_.front().vessel;
    }
    const bool claims_clot = statement.is_thrombus() && !statement.denies();
    const bool placeless = statement.locus == Locus::unknown;
    const auto anchor = std::ranges::find_if(
        anchors_, [&](const Anchor& candidate) { return can_refer_to(statement, candidate); });
    if (claims_clot && anchor != anchors_.end()) {
      // A bare "clot" may as well be the one in the heart, and a bare sign anything.
      const bool unclear = other_clot_ || statement.basis == Basis::sign ||
                           (!anchor->counts && !exam_.is_for_clots());
      return placeless && unclear ? std::nullopt : std::optional(anchor->vessel);
    }
    if (claims_clot && placeless && statement.basis == Basis::sign && !exam_.of_lungs)
      return std::nullopt;

    const auto vessel = placeless ? presume_placeless(statement) : presume_vein(statement);
    if (statement.affirms() && (vessel == Vessel::leg || vessel == Vessel::proximal_leg)) {
      statement.finding.review = Review::no_vein_named;
    }
    // A clot that nothing places, in a vessel or out of one, is not passed off as negative.
    if (!vessel && statement.affirms() && statement.basis == Basis::word && !statement.aside &&
        !other_clot_ && !exam_.arteries) {
      statement.finding.certainty = Certainty::possible;
      return Vessel::other_vein;
    }
    return vessel;
  }

 private:
  // The limb, or the head, that the sentence names or else the examination covers.
  [[nodiscard]] std::optional<Vessel> body_part(const Statement& statement) const {
    return statement.region && territory(*statement.region) != Territory::lung ? statement.region
                                                                               : exam_.part;
  }

  [[nodiscard]] Vessel presume_vein(const Statement& statement) const {
    const auto part = body_part(statement);
    if (statement.locus == Locus::venous) return part.value_or(Vessel::other_vein);
    if (!part) return statement.finding.vessel;
    if (!is_superficial(statement.finding.vessel) || !is_in_limb(*part)) return *part;
    return part == Vessel::arm ? Vessel::superficial_arm : Vessel::superficial_leg;
  }

  [[nodiscard]] std::optional<Vessel> presume_placeless(const Statement& statement) const {
    // A clot in the heart does not make the emboli of a lung study anything else.
    if (statement.embolic && !look_alike_ && (exam_.of_lungs || statement.finding.saddle)) {
      return Vessel::pulmonary;
    }
    if (statement.basis == Basis::web || (other_clot_ && statement.basis != Basis::unseen))
      return std::nullopt;
    if (statement.embolic) {
      const bool harmless_guess = !statement.affirms() && !exam_.arteries && !exam_.part;
      return exam_.lungs || statement.finding.saddle || harmless_guess
                 ? std::optional(Vessel::pulmonary)
                 : std::nullopt;
    }
    if (exam_.of_veins)
      return !exam_.of_lungs || statement.region ? body_part(statement) : std::nullopt;
    return exam_.of_lungs ? std::optional(Vessel::pulmonary) : std::nullopt;
  }

  const Exam& exam_;
  std::vector<Anchor> anchors_;  // Those that count first, then from the heart outward.
  bool look_alike_ = false;
  bool other_clot_ = false;  // The report has thrombus or emboli that are not VTE.
};

}  // namespace

void locate_statements(Statements& statements, const Exam& exam) {
  const Locator locator(statements, exam);
  for (Statement& statement : statements) {
    const auto vessel = locator.locate(statement);
    if (!vessel) {
      statement.locus = Locus::elsewhere;
      continue;
    }
    Finding& finding = statement.finding;
    const bool arm_varix = exam.part == Vessel::arm && vessel == Vessel::superficial_leg;
    finding.vessel = arm_varix ? Vessel::superficial_arm : *vessel;
    if (finding.side == Side::none && is_in_limb(finding.vessel)) finding.side = exam.side;
    if (!is_paired(finding.vessel)) finding.side = Side::none;
    if (territory(finding.vessel) != Territory::lung)
      finding.saddle = finding.right_heart_strain = false;
  }
  std::erase_if(statements,
                [](const Statement& statement) { return statement.locus == Locus::elsewhere; });
}

}  // namespace clotscan::nlp
