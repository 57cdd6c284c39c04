#include "nlp/grammar/scope.h"

namespace clotscan::nlp {
namespace {

// Walks on from a mention for as long as it is still the subject.
class ForwardWalk {
 public:
  ForwardWalk(Terms terms, std::size_t mention) : terms_(terms), mention_(mention) {}

  Governors run() {
    for (at_ = mention_ + 1; at_ < terms_.size() && !changes_subject(); ++at_) {
      const Term& term = terms_[at_];
      read(term);
      if (term.is({Cue::turn, Cue::except}) || (term.is(cues::negation) && !term.is(Cue::absent))) {
        break;
      }
      listing_ = listing_ && continues_list();
      second_site_ = second_site_ || (term.is(Cue::comma) && previous().is(Cue::vein_noun));
      crossed_ |= term.meaning->cues;
    }
    return found_;
  }

 private:
  static constexpr CueSet comment{Cue::possible_after, Cue::possible, Cue::probable, Cue::query,
                                  Cue::question,       Cue::cause,    Cue::artefact, Cue::because};

  [[nodiscard]] const Term& previous() const { return terms_[at_ - 1]; }
  [[nodiscard]] bool next_is(CueSet cues) const {
    return at_ + 1 < terms_.size() && terms_[at_ + 1].gap == 0 && terms_[at_ + 1].is(cues);
  }

  // "Thrombus, stenosis or portal vein occlusion" share whatever follows.
  [[nodiscard]] bool continues_list() const {
    const Term& term = terms_[at_];
    if (term.is({cues::conjunction, cues::mention, cues::modifier, Cue::open, Cue::close})) {
      return true;
    }
    return term.is(cues::site) && next_is({cues::mention, cues::site});
  }

  // "Bilateral emboli, strain absent", "left lower lobe embolus, infarct not excluded". A clot that
  // heads a list of things denied or doubted is not described so.
  [[nodiscard]] bool is_aside_on_consequence(const Term& term) const {
    return previous().is(Cue::comma) &&
           (term.is(Cue::strain) || (term.is(Cue::possible_after) && term.gap > 0)) &&
           !cues_of(terms_.subspan(at_)).has(Cue::or_word) &&
           cues_of(terms_.first(mention_)).has({Cue::side, Cue::acuity, Cue::region});
  }

  // After a comma, "and" or "with", a new noun takes the predicates that follow.
  [[nodiscard]] bool changes_subject() const {
    const Term& term = terms_[at_];
    if (term.is(cues::mention) && !listing_) return true;
    // "..., iliac extension cannot be excluded"
    if (term.is(Cue::spread) && term.gap == 0 && previous().is(Cue::vessel_adjective) &&
        crossed_.has(cues::separator)) {
      return true;
    }
    if (!previous().is(cues::separator)) return false;
    if (is_aside_on_consequence(term)) return true;
    const bool may_list = !previous().is(Cue::with);
    if (may_list && listing_ && !crossed_.has(cues::site)) return false;
    if (term.gap > 0) return true;
    if (term.is({comment, Cue::change, Cue::acuity, Cue::absent, Cue::relative, Cue::verb,
                 Cue::partly, Cue::ignore, Cue::mass})) {
      return false;
    }
    // "Defects in the femoral veins and in the cava are artefacts"
    const bool repeats_in = term.is(Cue::in) && previous().is(Cue::and_word) &&
                            crossed_.has(Cue::in) && !crossed_.has(Cue::comma);
    const bool next_site = may_list && crossed_.has(cues::site) && !crossed_.has(cues::predicate) &&
                           (repeats_in || term.is({cues::site, Cue::side, Cue::article}));
    return !next_site;
  }

  // Whether a closing "is not seen", ": No" or "없음" is about the mention.
  [[nodiscard]] bool closes_mention(const Term& term) const {
    // "Thrombus seen: No"
    if (term.is(Cue::answer_no) && term.gap == 0 && previous().is(Cue::colon) &&
        terms_[at_ - 2].is(Cue::present))
      return true;
    if (crossed_.has(
            {Cue::present, Cue::arrow, Cue::relative, Cue::with, Cue::clear, Cue::blocked})) {
      return false;
    }
    // "Thrombus in the popliteal vein, calf veins not seen"
    if (term.is(Cue::unseen) && second_site_ && !crossed_.has(Cue::or_word)) return false;
    // "Thrombus, collaterals (-)"
    if (term.is(Cue::answer_no) && previous().is(Cue::comma) && term.gap > 0) return false;
    const bool in_brackets = crossed_.has(Cue::open) && !crossed_.has(Cue::close);
    return term.gap <= (in_brackets ? 0 : 4);
  }

  // "Embolism is not established." The verbs of finding are countless, and a clot of which
  // something else is denied would be "the" clot, or be described.
  [[nodiscard]] bool denies_by_unknown_verb(const Term& term) const {
    const bool ends = at_ + 1 == terms_.size() || terms_[at_ + 1].is({Cue::in, Cue::with});
    return previous().is(Cue::verb) && term.qualifies_unknown && ends &&
           !cues_of(terms_.first(mention_))
                .has({Cue::definite, Cue::side, Cue::change, Cue::known, Cue::earlier});
  }

  void read(const Term& term) {
    if (term.is({Cue::absent, Cue::past_after, Cue::unseen})) {
      if (closes_mention(term)) found_.cues |= term.meaning->cues;
    } else if (term.is(Cue::not_verb)) {
      if (denies_by_unknown_verb(term) && closes_mention(term)) found_.cues |= Cue::absent;
    } else if (term.is(Cue::title)) {
      if (at_ == mention_ + 1 && term.gap == 0) found_.cues |= Cue::title;
    } else if (term.is({Cue::change, Cue::acuity})) {
      // Before a noun, the adjective is that noun's: "with chronic scarring".
      const bool of_other_noun = next_is({cues::mention, cues::site}) ||
                                 (term.qualifies_unknown && !previous().is(Cue::verb));
      // "with stable small effusion", "with decreased compressibility"
      const bool of_companion =
          (crossed_.has(Cue::with) && term.meaning->change == Change::resolved) ||
          (term.is(Cue::change) && previous().is(Cue::with) &&
           next_is({Cue::side, Cue::qualifier, Cue::ignore, Cue::compressible}));
      if (!of_other_noun && !of_companion) found_.take(term);
    } else if (term.is(Cue::mass)) {
      if (crossed_.has({Cue::probable, Cue::arrow, Cue::query})) found_.cues |= Cue::mass;
    } else if (term.is(comment) && !(term.is(Cue::question) && next_is(Cue::acuity))) {
      found_.cues |= term.meaning->cues;
    }
  }

  Terms terms_;
  std::size_t mention_;
  std::size_t at_ = 0;
  Governors found_;
  CueSet crossed_;
  bool listing_ = true;       // Nothing but the items of a list has followed so far.
  bool second_site_ = false;  // A comma has followed a vein's whole name.
};

}  // namespace

Governors governors_after(Terms terms, std::size_t mention) {
  return ForwardWalk(terms, mention).run();
}

}  // namespace clotscan::nlp
