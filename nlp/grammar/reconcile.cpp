#include "nlp/grammar/reconcile.h"

#include "nlp/grammar/claims.h"

namespace clotscan::nlp {
namespace {

// Hears what the rest of the report says about one statement that does not deny thrombus.
class Hearing {
 public:
  Hearing(const Statement& subject, const Claims& claims) : subject_(subject), claims_(claims) {}

  [[nodiscard]] Finding decide() const {
    Finding finding = subject_.finding;
    if (!subject_.is_thrombus()) finding.certainty = Certainty::possible;
    if (finding.section != Section::addendum && is_amended()) {
      finding.overruled = true;
      finding.review = Review::none;
    } else if (finding.certainty == Certainty::possible) {
      finding.review = doubt();
    } else if (finding.section == Section::impression) {
      if (!affirmed_in(Section::addendum) && conflicts_with_findings())
        finding.review = Review::contradiction;
    } else if (!affirmed_in(Section::addendum) && !affirmed_in(Section::impression)) {
      const bool contradicted = contradicted_in(Section::impression);
      finding.overruled = contradicted || doubted_in(Section::impression) || is_doubted_sign();
      if (contradicted || (!finding.overruled && is_denied_outright()))
        finding.review = Review::contradiction;
    }
    finding.right_heart_strain = finding.right_heart_strain && finding.counts();
    return finding;
  }

 private:
  [[nodiscard]] bool affirms(const Statement& other) const {
    return other.affirms() && is_alike(other, subject_);
  }
  // The levels of the pulmonary arteries are named too loosely to be told apart.
  [[nodiscard]] bool is_about_subject(const Statement& other) const {
    return group(other) == Group::lung ? is_alike(other, subject_) : covers(other, subject_);
  }

  [[nodiscard]] bool affirmed_in(Section section) const {
    return claims_.any_in(section, [&](const Statement& other) { return affirms(other); });
  }
  [[nodiscard]] bool contradicted_in(Section section) const {
    return claims_.any_in(section,
                          [&](const Statement& other) { return contradicts(other, subject_); });
  }
  [[nodiscard]] bool doubted_in(Section section) const {
    return claims_.any_in(section, [&](const Statement& other) {
      return other.is_thrombus() && other.finding.certainty == Certainty::possible &&
             is_about_subject(other);
    });
  }

  // Whether an addendum takes the statement back, or moves the clot to another side or vein.
  [[nodiscard]] bool is_amended() const {
    const auto in_addendum = [&](const auto& test) {
      return claims_.any_in(Section::addendum, test);
    };
    const auto denies = [&](const Statement& other) {
      return (other.denies() && !other.qualified && is_alike(other, subject_)) ||
             (other.basis == Basis::clear && other.corrects && covers(other, subject_));
    };
    const auto moves = [&](const Statement& other) {
      return other.corrects && other.affirms() && group(other) == group(subject_) &&
             are_opposite(other.finding.side, subject_.finding.side);
    };
    const auto confirms = [&](const Statement& other) {
      return affirms(other) &&
             territory(other.finding.vessel) == territory(subject_.finding.vessel);
    };
    return contradicted_in(Section::addendum) || in_addendum(moves) ||
           (!in_addendum(confirms) && (in_addendum(denies) || doubted_in(Section::addendum)));
  }

  // "There is a filling defect. This may be thrombus."
  [[nodiscard]] bool is_doubted_sign() const {
    return subject_.basis == Basis::sign && doubted_in(Section::findings) &&
           !claims_.any([&](const Statement& other) {
             return other.basis == Basis::word && affirms(other);
           });
  }

  // "Thrombus in the soleal vein. No DVT.", with no impression to settle it.
  [[nodiscard]] bool is_denied_outright() const {
    return claims_.any_in(Section::findings, [&](const Statement& other) {
      return other.locus == Locus::implied && other.finding.change != Change::resolved &&
             contradicts(other, subject_);
    });
  }

  [[nodiscard]] bool conflicts_with_findings() const {
    const bool seen = claims_.any([&](const Statement& other) {
      return other.finding.section == Section::findings && other.basis <= Basis::hint &&
             !other.denies() && is_alike(other, subject_);
    });
    // The veins of Group::other share names: one patent dural sinus says nothing of the next.
    const bool can_be_cleared = subject_.locus == Locus::named && group(subject_) != Group::other;
    const auto clears = [&](const Statement& other) {
      return other.basis == Basis::clear && covers(other, subject_);
    };
    const auto denies_all = [&](const Statement& other) {
      return group(other) == Group::lung && other.denies() && !other.qualified &&
             other.finding.side == Side::none && is_alike(other, subject_);
    };
    return !seen &&
           (contradicted_in(Section::findings) || claims_.any_in(Section::findings, denies_all) ||
            (can_be_cleared && claims_.any_in(Section::findings, clears)));
  }

  [[nodiscard]] Review doubt() const {
    const bool settled = claims_.any([&](const Statement& other) {
      const bool later = other.finding.section > subject_.finding.section;
      return affirms(other) && (subject_.basis == Basis::web || (later && is_about_subject(other)));
    });
    if (settled) return Review::none;
    if (subject_.basis == Basis::unseen) return Review::non_diagnostic;
    return subject_.basis == Basis::web ? Review::chronic_signs : Review::equivocal;
  }

  const Statement& subject_;
  const Claims& claims_;
};

}  // namespace

std::vector<Finding> reconcile(const Statements& statements, const Exam& exam) {
  // That a vein was not seen matters only where clots were the question.
  const bool about_clots =
      exam.is_for_clots() || std::ranges::any_of(statements, &Statement::is_thrombus);
  const Claims claims(statements);
  std::vector<Finding> findings;
  findings.reserve(statements.size());
  for (const Statement& statement : statements) {
    const Finding& finding = statement.finding;
    const bool gone = finding.certainty == Certainty::absent || finding.change == Change::resolved;
    if (statement.denies()) {
      findings.push_back(finding);
      findings.back().right_heart_strain = false;
    } else if (!gone && statement.basis <= (about_clots ? Basis::unseen : Basis::web)) {
      findings.push_back(Hearing(statement, claims).decide());
    }
  }
  return findings;
}

}  // namespace clotscan::nlp
