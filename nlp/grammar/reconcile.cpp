#include "nlp/grammar/reconcile.h"

#include <algorithm>
#include <tuple>

namespace clotscan::nlp {
namespace {

// Clots that one sentence of an impression can stand for together.
enum class Group : std::uint8_t { lung, deep_leg, superficial_leg, arm, other };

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

bool sides_meet(const Statement& a, const Statement& b) {
  const Side x = a.finding.side;
  const Side y = b.finding.side;
  return x == y || x == Side::none || y == Side::none || x == Side::bilateral ||
         y == Side::bilateral;
}

bool is_alike(const Statement& a, const Statement& b) {
  return group(a) == group(b) && sides_meet(a, b);
}

// Whether what `wide` says applies to the clot of `narrow`.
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

// "No acute DVT" does not contradict a chronic one, nor "no left DVT" a bilateral one.
bool contradicts(const Statement& denial, const Statement& claim) {
  const Finding& no = denial.finding;
  const Finding& yes = claim.finding;
  return denial.denies() && !denial.qualified && covers(denial, claim) &&
         (no.side == Side::none || combine(no.side, yes.side) == no.side) &&
         (no.acuity == Acuity::unspecified || combine(no.acuity, yes.acuity) == no.acuity) &&
         (no.acuity != Acuity::acute || yes.acuity == Acuity::acute) &&
         (no.acuity != Acuity::chronic || yes.acuity == Acuity::chronic);
}

// The report's distinct statements. However long the report, there are few of them.
class Claims {
 public:
  explicit Claims(const Statements& statements) {
    const auto key = [](const Statement* s) {
      const Finding& f = s->finding;
      return std::tuple(f.vessel, f.side, f.acuity, f.certainty, f.change == Change::resolved,
                        f.section, f.overruled, s->basis, s->qualified, s->aside, s->locus,
                        s->bland);
    };
    for (const Statement& statement : statements) distinct_.push_back(&statement);
    if (distinct_.size() < 64) return;
    std::ranges::stable_sort(distinct_, {}, key);
    distinct_.erase(std::ranges::unique(distinct_, {}, key).begin(), distinct_.end());
  }

  template <typename Test>
  [[nodiscard]] bool any(Test test) const {
    return std::ranges::any_of(distinct_,
                               [&](const Statement* statement) { return test(*statement); });
  }
  template <typename Test>
  [[nodiscard]] bool any_in(Section section, Test test) const {
    return any(
        [&](const Statement& s) { return s.finding.section == section && !s.aside && test(s); });
  }

 private:
  std::vector<const Statement*> distinct_;
};

// An occluded vein or a perfusion defect is the clot, if the report names one and places no other.
void promote_hints(Statements& statements, const Exam& exam) {
  if (std::ranges::count(statements, Basis::hint, &Statement::basis) == 0) return;
  const Statements heard = statements;
  const Claims claims(heard);
  for (Statement& hint : statements) {
    if (hint.basis != Basis::hint) continue;
    const auto affirms = [&](const Statement& other) {
      return other.affirms() && !other.aside && group(other) == group(hint);
    };
    const bool named = claims.any(
        [&](const Statement& other) { return affirms(other) && sides_meet(other, hint); });
    const bool placed = claims.any(
        [&](const Statement& other) { return affirms(other) && other.locus == Locus::named; });
    const bool doubted =
        hint.finding.certainty == Certainty::possible && (exam.of_lungs || exam.of_veins);
    if ((named && !placed) || doubted) hint.basis = Basis::sign;
  }
}

// Whether a statement turns out to be about something other than thrombus in this examination.
bool is_withdrawn(const Statement& statement, const Claims& claims, const Exam& exam) {
  if (statement.basis > Basis::web || statement.denies()) return false;
  const bool may_be_ablated =
      group(statement) == Group::superficial_leg || statement.locus != Locus::named;
  if (statement.basis == Basis::sign && exam.ablation && may_be_ablated &&
      group(statement) != Group::lung)
    return true;
  const auto is_bland = [&] {
    return claims.any([&](const Statement& other) {
      return other.bland && other.affirms() && is_alike(other, statement);
    });
  };
  const bool explained = claims.any([&](const Statement& other) {
    if (other.basis < Basis::look_alike || other.finding.certainty < Certainty::probable ||
        !covers(other, statement))
      return false;
    if (other.basis == Basis::cause)
      return statement.basis == Basis::sign || other.finding.section == Section::addendum;
    return !is_bland() &&
           (statement.basis == Basis::sign ||
            (other.locus == Locus::named && !statement.embolic && group(other) != Group::lung));
  });
  if (explained) return true;
  if (!statement.aside) return false;
  const bool supported = claims.any([&](const Statement& other) {
    return !other.aside && other.affirms() && is_alike(other, statement);
  });
  const bool denied = claims.any([&](const Statement& other) {
    return !other.aside && is_alike(other, statement) &&
           (other.denies() || other.basis == Basis::clear) &&
           (statement.locus != Locus::named || (covers(other, statement) && !other.qualified));
  });
  const bool lung = group(statement) == Group::lung;
  const bool examined = statement.locus == Locus::named || (lung ? exam.of_lungs : exam.of_veins) ||
                        (exam.brief && !exam.of_lungs && !exam.of_veins);
  return !supported && (denied || !examined);
}

void weigh(Statement& statement, const Claims& claims) {
  Finding& finding = statement.finding;
  const auto affirms_alike = [&](const Statement& other) {
    return other.affirms() && is_alike(other, statement);
  };
  const auto contradicts_it = [&](const Statement& other) { return contradicts(other, statement); };
  const auto doubts_it = [&](const Statement& other) {
    return other.is_thrombus() && other.finding.certainty == Certainty::possible &&
           is_alike(other, statement) && (covers(other, statement) || group(other) == Group::lung);
  };

  if (finding.section != Section::addendum) {
    const bool replaced = claims.any_in(Section::addendum, [&](const Statement& other) {
      return other.corrects && other.affirms() && group(other) == group(statement) &&
             (!sides_meet(other, statement) ||
              (other.locus == Locus::named &&
               territory(other.finding.vessel) != territory(finding.vessel) &&
               claims.any_in(Section::addendum, [&](const Statement& third) {
                 return third.basis == Basis::clear || third.denies();
               })));
    });
    const bool retracted = claims.any_in(Section::addendum, [&](const Statement& other) {
      return contradicts_it(other) ||
             (other.denies() && !other.qualified && is_alike(other, statement) &&
              !claims.any_in(Section::addendum, affirms_alike)) ||
             (doubts_it(other) && !claims.any_in(Section::addendum, affirms_alike)) ||
             (other.basis == Basis::clear && other.corrects && covers(other, statement));
    });
    if (replaced || retracted) {
      finding.overruled = true;
      finding.review = Review::none;
      return;
    }
  }
  if (!statement.affirms() || claims.any_in(Section::addendum, affirms_alike)) return;

  if (finding.section == Section::findings && !claims.any_in(Section::impression, affirms_alike)) {
    if (claims.any_in(Section::impression, contradicts_it)) {
      finding.overruled = true;
      finding.review = Review::contradiction;
    } else if (claims.any_in(Section::impression, doubts_it) ||
               (statement.basis == Basis::sign && claims.any(doubts_it) &&
                !claims.any([&](const Statement& other) {
                  return other.basis == Basis::word && affirms_alike(other);
                }))) {
      finding.overruled = true;
    } else if (claims.any_in(Section::findings, [&](const Statement& other) {
                 return other.locus == Locus::implied && other.finding.change != Change::resolved &&
                        contradicts_it(other);
               })) {
      finding.review = Review::contradiction;
    }
  } else if (finding.section == Section::impression) {
    const bool seen = claims.any([&](const Statement& other) {
      return other.finding.section == Section::findings && other.basis <= Basis::hint &&
             !other.denies() && is_alike(other, statement);
    });
    const auto clears_it = [&](const Statement& other) {
      return other.basis == Basis::clear && statement.locus == Locus::named &&
             group(other) != Group::other && covers(other, statement);
    };
    if (!seen && (claims.any_in(Section::findings, contradicts_it) ||
                  claims.any_in(Section::findings, clears_it)))
      finding.review = Review::contradiction;
  }
}

Review doubt(const Statement& statement, const Claims& claims) {
  const bool settled = claims.any([&](const Statement& other) {
    if (!other.affirms() || !is_alike(other, statement)) return false;
    return statement.basis == Basis::web ||
           (other.finding.section > statement.finding.section &&
            (covers(other, statement) || group(other) == Group::lung));
  });
  if (settled) return Review::none;
  if (statement.basis == Basis::unseen) return Review::non_diagnostic;
  return statement.basis == Basis::web ? Review::chronic_signs : Review::equivocal;
}

}  // namespace

std::vector<Finding> reconcile(Statements& statements, const Exam& exam) {
  const bool about_clots =
      exam.of_lungs || exam.of_veins || std::ranges::any_of(statements, &Statement::is_thrombus);
  promote_hints(statements, exam);
  const Statements heard = statements;
  const Claims all(heard);
  std::erase_if(statements,
                [&](const Statement& statement) { return is_withdrawn(statement, all, exam); });

  const Statements standing = statements;
  const Claims claims(standing);
  std::vector<Finding> findings;
  for (Statement& statement : statements) {
    Finding& finding = statement.finding;
    if (statement.basis > Basis::unseen || (statement.basis == Basis::unseen && !about_clots))
      continue;
    if (!statement.is_thrombus()) {
      if (finding.certainty == Certainty::absent || finding.change == Change::resolved) continue;
      finding.certainty = Certainty::possible;
    }
    if (!statement.denies()) {
      if (finding.certainty == Certainty::possible) finding.review = doubt(statement, claims);
      weigh(statement, claims);
    }
    finding.right_heart_strain = finding.right_heart_strain && finding.counts();
    findings.push_back(finding);
  }
  return findings;
}

}  // namespace clotscan::nlp
