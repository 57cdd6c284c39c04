#include "nlp/grammar/sift.h"

#include "nlp/grammar/claims.h"

namespace clotscan::nlp {
namespace {

bool was_examined(const Statement& statement, const Exam& exam) {
  return group(statement) == Group::lung ? exam.of_lungs : exam.of_veins;
}

// An occluded vein or a perfusion defect is the clot, if the report names one and places no other.
bool is_borne_out(const Statement& hint, const Claims& claims, const Exam& exam) {
  if (hint.finding.certainty == Certainty::possible) {
    return exam.is_for_clots() || claims.any([&](const Statement& other) {
      return other.is_thrombus() && covers(other, hint);
    });
  }
  const auto affirms = [&](const Statement& other) {
    return other.affirms() && !other.aside && group(other) == group(hint);
  };
  return claims.any([&](const Statement& other) {
    return affirms(other) && is_alike(other, hint);
  }) && !claims.any([&](const Statement& other) {
    return affirms(other) && other.locus == Locus::named;
  });
}

bool is_explained(const Statement& statement, const Claims& claims, const Exam& exam) {
  const bool is_sign = statement.basis == Basis::sign;
  const bool may_be_treated = group(statement) == Group::superficial_leg ||
                              (statement.locus != Locus::named && group(statement) != Group::lung);
  if (is_sign && exam.ablation && may_be_treated) return true;

  const auto is_bland = [&](const Statement& other) {
    return other.bland && other.affirms() && is_alike(other, statement);
  };
  return claims.any([&](const Statement& other) {
    if (other.basis != Basis::look_alike && other.basis != Basis::cause) return false;
    if (other.finding.certainty < Certainty::probable || !covers(other, statement)) return false;
    if (other.basis == Basis::cause) return is_sign || other.finding.section == Section::addendum;
    // "The thrombus" in a vein that holds tumour thrombus is that thrombus.
    const bool same_clot = other.locus == Locus::named && group(other) != Group::lung;
    return (is_sign || same_clot) && !claims.any(is_bland);
  });
}

// A bare "DVT" in a report on the lungs, which says nothing else of the legs; or the reverse.
bool is_out_of_view(const Statement& statement, const Claims& claims, const Exam& exam) {
  const Finding& finding = statement.finding;
  const bool bare = statement.locus == Locus::implied && finding.side == Side::none &&
                    finding.acuity == Acuity::unspecified && finding.section == Section::findings;
  return bare && exam.is_for_clots() && !exam.brief && !was_examined(statement, exam) &&
         !claims.any([&](const Statement& other) {
           return is_alike(other, statement) && other.affirms() &&
                  (other.locus == Locus::named || other.finding.section != Section::findings);
         });
}

// An aside stands if the body of the report agrees, or is silent on something that it examined.
bool stands(const Statement& aside, const Claims& claims, const Exam& exam) {
  const auto in_body = [&](const Statement& other) {
    return !other.aside && is_alike(other, aside);
  };
  if (claims.any([&](const Statement& other) { return in_body(other) && other.affirms(); }))
    return true;

  const bool named = aside.locus == Locus::named;
  // A title ("US DVT LEFT LEG") or a footnote.
  const bool settled = exam.concluded || (exam.all_clear && group(aside) != Group::lung);
  if (settled && !named && aside.finding.section == Section::findings) return false;
  const bool denied = claims.any([&](const Statement& other) {
    return in_body(other) && (other.denies() || other.basis == Basis::clear) &&
           (!named || (covers(other, aside) && !other.qualified));
  });
  if (denied || was_examined(aside, exam) || (exam.one_sentence && !aside.secondhand))
    return !denied;
  // A report with no title or heading starts straight in with its findings.
  const bool described = aside.finding.side != Side::none || aside.finding.acuity == Acuity::acute;
  return !exam.is_for_clots() &&
         (named || exam.brief || (!aside.secondhand && (described || !exam.titled)));
}

}  // namespace

void sift_statements(Statements& statements, const Exam& exam) {
  const Claims claims(statements);
  for (Statement& statement : statements) {
    if (statement.basis == Basis::hint && is_borne_out(statement, claims, exam))
      statement.basis = Basis::sign;
  }
  std::erase_if(statements, [&](const Statement& statement) {
    if (statement.basis > Basis::web || statement.denies()) return false;
    return is_explained(statement, claims, exam) || is_out_of_view(statement, claims, exam) ||
           (statement.aside && !stands(statement, claims, exam));
  });
}

}  // namespace clotscan::nlp
