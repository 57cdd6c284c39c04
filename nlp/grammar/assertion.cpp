#include "nlp/grammar/assertion.h"

#include "nlp/grammar/scope.h"

namespace clotscan::nlp {
namespace {

// The cues between the turns ("but", ";") that enclose the mention.
CueSet clause_cues(Terms terms, std::size_t mention) {
  CueSet found;
  for (std::size_t at = mention; at < terms.size(); ++at) {
    found |= terms[at].meaning->cues;
    if (terms[at].is(Cue::turn)) break;
  }
  for (std::size_t at = mention; at-- > 0 && !terms[at].is(Cue::turn);) {
    found |= terms[at].meaning->cues;
  }
  return found;
}

// "Thrombus or artefact", "artefact versus embolus"
bool has_alternative(Terms terms, std::size_t mention) {
  const auto joins = [&](std::size_t link, std::size_t other) {
    return other < terms.size() && terms[link].is(Cue::or_word) &&
           terms[other].is({Cue::artefact, Cue::cause, Cue::look_alike});
  };
  return joins(mention + 1, mention + 2) || (mention >= 2 && joins(mention - 1, mention - 2));
}

}  // namespace

Assertion assess(Terms terms, std::size_t mention, const Sentence& sentence) {
  const Term& term = terms[mention];
  const Governors before = governors_before(terms, mention);
  const Governors after = governors_after(terms, mention);
  const CueSet own = term.meaning->cues;
  const CueSet either{own, before.cues, after.cues};

  Assertion result{.acuity = combine(term.meaning->acuity, combine(before.acuity, after.acuity)),
                   .change = after.change == Change::none || before.change == Change::resolved
                                 ? before.change
                                 : after.change,
                   .bland = either.has(Cue::bland)};
  if (result.change == Change::none) result.change = term.meaning->change;

  const bool negated = (before.cues.has(cues::negation) && !before.cues.has(Cue::spared)) ||
                       after.cues.has(Cue::absent) || own.has(Cue::absent);
  const bool hedged = either.has({Cue::probable, Cue::possible, Cue::possible_after, Cue::query});
  const bool artefact = either.has(Cue::artefact);
  if (negated) {
    result.certainty = Certainty::absent;
    result.qualified = before.cues.has({Cue::qualifier, Cue::saddle}) ||
                       result.change == Change::new_onset || result.change == Change::increased ||
                       sentence.cues.has(Cue::except);
    result.change = Change::none;
  } else if (before.cues.has({Cue::possible, Cue::question}) || own.has(Cue::possible) ||
             after.cues.has({Cue::possible_after, Cue::question}) || (artefact && hedged) ||
             has_alternative(terms, mention)) {
    result.certainty = Certainty::possible;
  } else if (before.cues.has({Cue::probable, Cue::query}) || own.has(Cue::probable) ||
             after.cues.has(Cue::query)) {
    result.certainty = Certainty::probable;
  }
  result.explained = (artefact && !hedged) || (own.has(Cue::sign) && after.cues.has(Cue::cause));
  result.queried = either.has({Cue::query, Cue::question});
  result.reported = before.cues.has(Cue::known) && result.change == Change::none;

  const CueSet clause = clause_cues(terms, mention);
  const bool followed_up = result.change != Change::none || before.cues.has(Cue::spared) ||
                           sentence.cues.has({Cue::comparison, Cue::change});
  const bool from_before =
      (before.cues.has(Cue::earlier) || clause.has(Cue::other_study)) && !followed_up;
  const bool is_purpose =
      before.cues.has(Cue::purpose) && (sentence.aside || sentence.cues.has(Cue::exam));
  const bool is_past = (before.cues.has(Cue::past) || after.cues.has(Cue::past_after)) &&
                       result.change == Change::none;
  result.current = !(from_before && !negated) && !is_purpose && !is_past &&
                   !before.cues.has(Cue::hypothetical) && !after.cues.has(Cue::title);
  return result;
}

}  // namespace clotscan::nlp
