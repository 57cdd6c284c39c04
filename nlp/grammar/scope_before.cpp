#include <optional>

#include "nlp/grammar/scope.h"

namespace clotscan::nlp {
namespace {

// What lies between a cue and the mention, gathered while walking back from the mention.
struct Stretch {
  CueSet cues;
  std::optional<std::size_t> separator;  // The comma or "and" nearest the mention.
  CueSet before_separator;
  std::uint32_t unknown_words = 0;
  bool after_or = false;       // The mention's item of a list begins with "or".
  bool in_noun_phrase = true;  // It is all adjectives and names of places.
  bool definite = false;       // The mention's own article is "the".
  bool presupposed = false;    // What is denied is something about the clot, or around it.
};

// The mention's item of a list, from the separator before it.
struct Item {
  CueSet cues;
  bool is_last = true;
  bool or_follows = false;
};

Item read_item(Terms terms, std::size_t separator, std::size_t mention) {
  Item item;
  for (std::size_t at = separator + 1; at < terms.size(); ++at) {
    const Term& term = terms[at];
    if (at > mention) {
      if (term.is({cues::clause_end, Cue::with, Cue::relative, cues::negation})) break;
      if (!item.is_last && term.is(cues::predicate)) break;
      item.is_last = item.is_last && !term.is(cues::conjunction);
    }
    item.or_follows = item.or_follows || term.is(Cue::or_word);
    if (item.is_last && (at < mention || !term.is(Cue::article))) item.cues |= term.meaning->cues;
  }
  return item;
}

// Whether the words after a comma or "and" are a statement of their own ("No effusion, acute
// thrombus in the left leg") and not one more item of a list ("No effusion, thrombus or mass").
// Things that are denied are listed barely; things that are there get described.
bool starts_afresh(Terms terms, const Term& cue, std::size_t mention, const Stretch& between) {
  const CueSet head = between.before_separator;
  if (head.has(cues::predicate)) return true;
  const Item item = read_item(terms, *between.separator, mention);
  if (item.or_follows) return false;
  if (head.has(Cue::or_word) && !item.cues.has({Cue::side, cues::predicate, Cue::in})) return false;
  if (item.cues.has(
          {Cue::side, Cue::change, Cue::article, Cue::shows, Cue::probable, Cue::query})) {
    return true;
  }
  const bool opens_list = terms[*between.separator].is(Cue::and_word) || cue.last - cue.first > 2;
  if (opens_list && !head.has({cues::site, cues::mention}) && !item.cues.has(Cue::acuity)) {
    return false;
  }
  // "Excludes chronic embolism as well as acute embolism"
  const bool by_age = item.cues.has(Cue::acuity) && !(opens_list && head.has(Cue::acuity));
  const bool located = item.cues.has({cues::named_vessel, Cue::region});
  return (located && (head.has(cues::mention) || item.cues.has({Cue::in, Cue::of}))) ||
         (item.is_last && (by_age || item.cues.has(cues::predicate)));
}

bool reaches(Terms terms, std::size_t cue_at, std::size_t mention, const Stretch& between) {
  const Term& cue = terms[cue_at];
  // A word ends the scope unless it is the cue's own: "does not show", "negative for:".
  const auto stopped_by = [&](Cue stop, std::uint32_t gap = 1) {
    return between.cues.has(stop) && !(terms[cue_at + 1].is(stop) && terms[cue_at + 1].gap <= gap);
  };
  if (stopped_by(Cue::colon)) return false;
  // "No vein shows thrombus" is a denial; "CT without contrast shows thrombus" is not.
  const bool negates_subject = cue.is(Cue::no) && !cue.is(Cue::with);
  if (stopped_by(Cue::shows) && !negates_subject && !between.after_or) return false;
  if (cue.is(Cue::hypothetical)) return true;
  if (stopped_by(Cue::with, 0)) return false;
  if (cue.is(Cue::not_verb) && between.unknown_words > 3) return false;
  if (cue.is(Cue::past) && between.cues.has({Cue::present, Cue::probable})) return false;
  // "Possible infarct in the lobe beyond an embolus" doubts only the infarct.
  if (!cue.is(cues::negation) && between.cues.has({Cue::in, Cue::landmark}) &&
      !between.cues.has({Cue::probable, Cue::possible})) {
    return false;
  }
  if (!between.separator || between.after_or) return true;
  return !cue.is(Cue::not_verb) && !starts_afresh(terms, cue, mention, between);
}

// "No recanalisation of thrombus", "no collaterals around the thrombus"
bool presupposes(const Stretch& between, const Term& term, CueSet previous) {
  if (between.separator || between.cues.has({Cue::or_word, Cue::probable, Cue::query}))
    return false;
  return (term.is({Cue::of, Cue::in}) && previous.has(Cue::aspect)) ||
         (term.is(Cue::cause_or_place) && between.definite && between.in_noun_phrase);
}

// Moves the start of the stretch back over one term.
void extend(Stretch& between, Terms terms, std::size_t at) {
  const Term& term = terms[at];
  const CueSet previous = at > 0 && term.gap == 0 ? terms[at - 1].meaning->cues : CueSet{};
  between.presupposed = between.presupposed || presupposes(between, term, previous);
  between.definite = between.definite || (term.is(Cue::definite) && between.in_noun_phrase &&
                                          !between.cues.has({Cue::article, Cue::of}));
  if (term.is(Cue::in) && previous.has(Cue::change)) return;  // "Decrease in thrombus"

  // "Acute, occlusive thrombus", "femoral and popliteal thrombus"
  const bool separates = term.is({Cue::comma, Cue::and_word});
  const bool joins = separates && between.in_noun_phrase;
  const bool joins_adjectives = joins && previous.has({Cue::acuity, Cue::qualifier, Cue::change}) &&
                                !previous.has({cues::site, cues::mention});
  const bool joins_places = joins && previous.has({cues::named_vessel, Cue::region});
  constexpr CueSet in_phrase{cues::modifier, cues::site,    Cue::or_word, Cue::of,
                             Cue::query,     Cue::possible, Cue::probable};
  if (!term.is(in_phrase) && !joins_adjectives && !joins_places) between.in_noun_phrase = false;

  between.cues |= term.meaning->cues;
  if (between.separator) {
    between.before_separator |= term.meaning->cues;
  } else if (term.is(Cue::or_word)) {
    between.after_or = true;
  } else if (separates && !joins_adjectives) {
    between.separator = at;
  }
}

// "No extension of the known clot" denies the extension, and takes the clot for granted.
bool spares_mention(const Stretch& between) {
  return between.presupposed || (between.cues.has(Cue::spread) && !between.cues.has(Cue::or_word) &&
                                 between.cues.has({Cue::known, Cue::earlier, Cue::article}));
}

// What a cue that reaches the mention makes of it.
CueSet effect(const Term& cue, const Stretch& between) {
  if (cue.is(cues::negation) && spares_mention(between)) return Cue::spared;
  // "Recommend anticoagulation for the acute emboli" does not suppose them.
  if (cue.is(Cue::hypothetical) && between.definite && between.cues.has({Cue::side, Cue::acuity})) {
    return Cue::known;
  }
  return cue.meaning->cues;
}

}  // namespace

Governors governors_before(Terms terms, std::size_t mention) {
  // What is said before "PE and DVT" is said of both.
  while (mention >= 2 && terms[mention].gap == 0 && terms[mention - 1].gap == 0 &&
         terms[mention - 1].is({Cue::and_word, Cue::or_word}) &&
         terms[mention - 2].is(cues::mention)) {
    mention -= 2;
  }
  // Korean joins the two by a particle, which is no term.
  if (mention > 0 && terms[mention].gap == 0 && terms[mention].is(Cue::short_form) &&
      terms[mention - 1].is(Cue::short_form) && terms[mention - 1].is(Cue::thrombus))
    --mention;

  constexpr CueSet wide{cues::negation, Cue::probable, Cue::possible,    Cue::query,
                        Cue::question,  Cue::past,     Cue::hypothetical};
  constexpr CueSet narrow{Cue::earlier, Cue::known,  Cue::purpose,  Cue::qualifier, Cue::bland,
                          Cue::saddle,  Cue::acuity, Cue::artefact, Cue::change};
  Governors found;
  Stretch between;
  int brackets = 0;
  for (std::size_t at = mention; at-- > 0;) {
    const Term& term = terms[at];
    between.unknown_words += terms[at + 1].gap;
    brackets += term.is(Cue::close) ? 1 : 0;
    if (brackets > 0) {  // What stands in brackets governs nothing outside them.
      brackets -= term.is(Cue::open) ? 1 : 0;
      continue;
    }
    if (term.is(cues::clause_end)) break;

    if (term.is(wide) && reaches(terms, at, mention, between)) found.cues |= effect(term, between);
    // The "no" of "no flow" is spent, unless it opens a list: "no flow or thrombus".
    if (term.is(Cue::no_flow) && between.after_or) found.cues |= Cue::no;
    // "We have not found signs of thrombosis"
    if (term.is(Cue::absent) && term.is(Cue::unseen) &&
        !between.cues.has({cues::separator, Cue::colon, Cue::verb, Cue::in}) &&
        between.unknown_words <= 1)
      found.cues |= Cue::no;
    // "A saddle embolus, and smaller emboli in both lungs"
    const bool compares_clots = term.is(Cue::change) && term.is(Cue::qualifier) &&
                                cues_of(terms.first(at)).has(cues::mention);
    if (term.is(narrow) && between.in_noun_phrase && between.unknown_words <= 3 && !compares_clots)
      found.take(term);
    extend(between, terms, at);
  }
  return found;
}

}  // namespace clotscan::nlp
