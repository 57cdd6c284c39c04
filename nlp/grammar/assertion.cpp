#include "nlp/grammar/assertion.h"

#include <optional>

#include "nlp/grammar/scope.h"

namespace clotscan::nlp {
namespace {

class Assessor {
 public:
  Assessor(Terms terms, std::size_t mention, const Sentence& sentence)
      : terms_(terms),
        at_(mention),
        sentence_(sentence),
        before_(governors_before(terms, mention)),
        after_(governors_after(terms, mention)),
        own_(*terms[mention].meaning),
        all_{own_.cues, before_.cues, after_.cues} {}

  [[nodiscard]] Assertion run() const {
    Assertion result{.certainty = certainty(),
                     .acuity = combine(own_.acuity, combine(before_.acuity, after_.acuity)),
                     .change = change(),
                     .queried = all_.has({Cue::query, Cue::question}),
                     .explained = is_explained(),
                     .bland = all_.has(Cue::bland)};
    const bool denied = result.certainty == Certainty::absent;
    const bool changed = result.change != Change::none;
    result.current = is_current(changed || denied);
    result.known = !denied && (before_.cues.has(Cue::known) ? !changed : is_told());
    result.in_passing = !denied && !changed && is_in_passing(result.acuity);
    if (denied) {
      result.qualified = CueSet{before_.cues, own_.cues}.has({Cue::qualifier, Cue::saddle}) ||
                         result.change == Change::new_onset || result.change == Change::increased ||
                         sentence_.cues.has({Cue::except, Cue::except_after, Cue::otherwise});
      result.change = Change::none;
    }
    return result;
  }

 private:
  // The nearest term before the mention that is not one of its own adjectives.
  [[nodiscard]] std::optional<std::size_t> introducer() const {
    for (std::size_t at = at_; at-- > 0;) {
      if (!terms_[at].is({cues::modifier, Cue::region})) return at;
    }
    return std::nullopt;
  }

  // "Thrombus or artefact", "artefact versus a small embolus"
  [[nodiscard]] bool has_alternative() const {
    const auto joins = [&](std::size_t link, std::size_t other) {
      return other < terms_.size() && terms_[link].is(Cue::or_word) &&
             terms_[other].is({Cue::artefact, Cue::cause, Cue::mass, Cue::look_alike});
    };
    const std::size_t link = introducer().value_or(0);
    return joins(at_ + 1, at_ + 2) || (link > 0 && joins(link, link - 1));
  }

  [[nodiscard]] bool is_hedged() const {
    return all_.has({Cue::probable, Cue::possible, Cue::possible_after, Cue::query}) ||
           has_alternative();
  }

  [[nodiscard]] Certainty certainty() const {
    const CueSet leading{before_.cues, own_.cues};
    if (before_.cues.has(cues::negation) || CueSet{after_.cues, own_.cues}.has(Cue::absent)) {
      return Certainty::absent;
    }
    if (leading.has({Cue::possible, Cue::question}) ||
        after_.cues.has({Cue::possible_after, Cue::question, Cue::unseen}) ||
        (all_.has(Cue::artefact) && is_hedged()) || has_alternative()) {
      return Certainty::possible;
    }
    const bool probable = leading.has(Cue::probable) || all_.has(Cue::query);
    return probable ? Certainty::probable : Certainty::definite;
  }

  [[nodiscard]] Change change() const {
    if (before_.change == Change::resolved) return Change::resolved;
    if (after_.change != Change::none) return after_.change;
    if (before_.change != Change::none) return before_.change;
    return before_.cues.has(Cue::spared) ? Change::unchanged : own_.change;
  }

  [[nodiscard]] bool is_explained() const {
    if (all_.has(Cue::artefact)) return !is_hedged();
    if (has_alternative()) return false;
    if (after_.cues.has(Cue::mass)) return true;
    if (own_.cues.has(Cue::sign)) return sentence_gives_cause();
    // "Pulmonary embolism of bone cement"
    const bool is_embolus = own_.cues.has(Cue::embolus) || own_.vessel == Vessel::pulmonary;
    return is_embolus && after_.cues.has(Cue::cause) &&
           terms_[at_ + 1].is({Cue::of, Cue::in, Cue::with, Cue::open});
  }

  [[nodiscard]] bool sentence_gives_cause() const {
    bool because = false;
    for (std::size_t at = 0; at < terms_.size(); ++at) {
      const Term& term = terms_[at];
      if (at > at_ && term.is(cues::mention)) because = false;  // "... due to thrombus"
      because = because || (at > at_ && term.is(Cue::because) && after_.cues.has(Cue::because));
      const bool is_subject = term.is(Cue::mass) && at < at_ && at + 3 >= at_;
      if ((term.is(Cue::cause) || is_subject) &&
          !governors_before(terms_, at).cues.has({cues::negation, Cue::past, Cue::hypothetical})) {
        return true;
      }
    }
    return because;
  }

  // Whether the mention's own clause speaks of another study.
  [[nodiscard]] bool cites_other_study() const {
    for (std::size_t at = at_;
         at < terms_.size() && !terms_[at].is({Cue::turn, Cue::past, Cue::known}); ++at) {
      if (terms_[at].gap > 3 && at > at_) break;  // By now it speaks of something else.
      if (terms_[at].is(Cue::other_study)) return true;
    }
    for (std::size_t at = at_; at-- > 0 && !terms_[at].is(Cue::turn);) {
      if (terms_[at].is(Cue::other_study)) return true;
    }
    return false;
  }

  // `updated`: the sentence says what has become of it, which makes an old clot a present matter.
  [[nodiscard]] bool is_current(bool updated) const {
    if (before_.cues.has(Cue::hypothetical) || after_.cues.has(Cue::title)) return false;
    const bool answers = before_.cues.has({Cue::probable, Cue::possible, cues::negation});
    if (before_.cues.has(Cue::purpose) && !answers &&
        (sentence_.aside || sentence_.cues.has(Cue::exam))) {
      return false;  // "Ultrasound for DVT"
    }
    if (before_.cues.has(Cue::past) || after_.cues.has(Cue::past_after)) {
      return change() != Change::none;
    }
    if (updated || sentence_.cues.has({Cue::comparison, Cue::change})) return true;
    return !before_.cues.has(Cue::earlier) &&
           !(sentence_.cues.has(Cue::other_study) && cites_other_study());
  }

  // "She takes warfarin for recurrent DVT."
  [[nodiscard]] bool is_told() const {
    if (!sentence_.cues.has(Cue::narrative) || sentence_.section != Section::findings) return false;
    return change() <= Change::new_onset && !sentence_.cues.has({Cue::comparison, Cue::sign});
  }

  [[nodiscard]] bool is_in_passing(Acuity acuity) const {
    const auto lead = introducer();
    if (!lead || all_.has(Cue::lung_term)) return false;
    const bool described = acuity != Acuity::unspecified || terms_[at_ - 1].is(Cue::side);
    return terms_[*lead].is(Cue::purpose) || (terms_[*lead].is({Cue::of, Cue::in}) && !described);
  }

  Terms terms_;
  std::size_t at_;
  const Sentence& sentence_;
  Governors before_;
  Governors after_;
  const Meaning& own_;
  CueSet all_;
};

}  // namespace

Assertion assess(Terms terms, std::size_t mention, const Sentence& sentence) {
  return Assessor(terms, mention, sentence).run();
}

}  // namespace clotscan::nlp
