#include "nlp/grammar/scope.h"

namespace clotscan::nlp {
namespace {

// What stands in the mention's item of a list, from the separator before it.
struct Item {
  CueSet cues;
  bool list_goes_on = false;  // Another item follows.
  bool or_follows = false;
};

Item read_item(Terms terms, std::size_t separator, std::size_t mention) {
  Item item;
  for (std::size_t at = separator + 1; at < terms.size(); ++at) {
    const Term& term = terms[at];
    if (at > mention) {
      if (term.is({cues::clause_end, Cue::with, Cue::relative, cues::negation})) break;
      if (item.list_goes_on && term.is(cues::predicate)) break;
      item.list_goes_on = item.list_goes_on || term.is(cues::conjunction);
    }
    item.or_follows = item.or_follows || term.is(Cue::or_word);
    if (!item.list_goes_on) item.cues |= term.meaning->cues;
  }
  return item;
}

// Whether the words after a comma or "and" are a statement of their own ("No effusion, acute
// thrombus in the left leg") and not one more item of a list ("No effusion, thrombus or mass").
bool starts_afresh(Terms terms, std::size_t separator, std::size_t mention, CueSet head) {
  const Item item = read_item(terms, separator, mention);
  if (item.or_follows ||
      head.has(Cue::or_word) && !item.cues.has({Cue::side, cues::predicate, Cue::in})) {
    return false;
  }
  const bool located = item.cues.has({cues::named_vessel, Cue::region});
  if (item.cues.has(
          {Cue::side, Cue::change, Cue::article, Cue::shows, Cue::probable, Cue::query})) {
    return true;
  }
  if (terms[separator].is(Cue::and_word) && !head.has(cues::site) && !item.cues.has(Cue::acuity)) {
    return false;
  }
  return (located && (head.has(cues::mention) || item.cues.has({Cue::in, Cue::of}))) ||
         (item.cues.has({cues::predicate, Cue::acuity}) && !item.list_goes_on);
}

// What lies between a cue and the mention, gathered while walking back from the mention.
struct Stretch {
  CueSet cues;
  CueSet before_separator;               // The part nearer the cue.
  std::optional<std::size_t> separator;  // The comma or "and" nearest the mention.
  std::uint32_t unknown_words = 0;
  bool only_modifiers = true;
  bool or_first = false;  // "or" comes before any comma, seen from the mention.
};

bool reaches(Terms terms, std::size_t cue_at, std::size_t mention, const Stretch& between) {
  const Term& cue = terms[cue_at];
  const bool touches_next = terms[cue_at + 1].gap <= 1;
  if (between.cues.has(Cue::colon) && !(terms[cue_at + 1].is(Cue::colon) && touches_next)) {
    return false;
  }
  const bool is_bare_no = cue.is(Cue::no) && !cue.is(Cue::with);
  if (between.cues.has(Cue::shows) && !(touches_next && terms[cue_at + 1].is(Cue::shows)) &&
      !(is_bare_no && !between.separator)) {
    return false;
  }
  if (cue.is(Cue::hypothetical)) return true;
  if (between.cues.has(Cue::with) && !(touches_next && terms[cue_at + 1].is(Cue::with))) {
    return false;
  }
  if (!cue.is(cues::negation) && between.cues.has({Cue::in, Cue::landmark}) &&
      !between.cues.has({Cue::probable, Cue::possible, Cue::arrow})) {
    return false;
  }
  if (cue.is(Cue::past) && between.cues.has({cues::predicate, Cue::probable})) return false;
  if (!between.separator || between.or_first) return true;
  if (cue.is(Cue::not_verb) || between.before_separator.has(cues::predicate)) return false;
  return !starts_afresh(terms, *between.separator, mention, between.before_separator);
}

void take_attributes(const Term& term, Governors& found) {
  found.acuity = combine(found.acuity, term.meaning->acuity);
  if (found.change == Change::none || term.meaning->change == Change::resolved) {
    found.change = term.meaning->change;
  }
}

}  // namespace

Governors governors_before(Terms terms, std::size_t mention) {
  constexpr CueSet wide{cues::negation, Cue::probable, Cue::possible,    Cue::query,
                        Cue::question,  Cue::past,     Cue::hypothetical};
  constexpr CueSet narrow{Cue::earlier, Cue::known,  Cue::purpose,  Cue::qualifier, Cue::bland,
                          Cue::saddle,  Cue::acuity, Cue::artefact, Cue::change};
  constexpr CueSet in_noun_phrase{cues::modifier, cues::site,    Cue::or_word, Cue::of,
                                  Cue::query,     Cue::possible, Cue::probable};
  Governors found;
  Stretch between;
  int brackets = 0;
  for (std::size_t at = mention; at-- > 0;) {
    const Term& term = terms[at];
    between.unknown_words += terms[at + 1].gap;
    // What stands in brackets governs nothing outside them.
    brackets += term.is(Cue::close) ? 1 : 0;
    if (brackets > 0) {
      brackets -= term.is(Cue::open) ? 1 : 0;
      continue;
    }
    if (term.is(cues::clause_end)) break;
    if (term.is(wide) && reaches(terms, at, mention, between)) {
      found.cues |= term.meaning->cues;
      // "No extension of the known clot" denies the extension.
      if (term.is(cues::negation) && between.cues.has(Cue::spread) &&
          between.cues.has({Cue::known, Cue::earlier, Cue::article}) &&
          !between.cues.has(Cue::or_word)) {
        found.cues |= Cue::spared;
      }
    }
    if (term.is(Cue::blocked) && at + 1 < mention && between.or_first && between.only_modifiers) {
      found.cues |= term.meaning->cues;  // "No flow or thrombus"
    }
    if (term.is(narrow) && between.only_modifiers && between.unknown_words <= 3) {
      found.cues |= term.meaning->cues;
      take_attributes(term, found);
    }

    // Adjectives may be listed: "acute, occlusive thrombus", "acute and chronic emboli".
    const bool joins_adjectives =
        term.is({Cue::comma, Cue::and_word}) && at > 0 && term.gap == 0 &&
        terms[at - 1].is({Cue::acuity, Cue::qualifier, Cue::change, cues::site}) &&
        between.only_modifiers && !terms[at - 1].is({Cue::vein_noun, Cue::artery_noun});
    const bool links_change = term.is(Cue::in) && at > 0 && terms[at - 1].is(Cue::change);
    if (!term.is(in_noun_phrase) && !joins_adjectives && !links_change)
      between.only_modifiers = false;
    if (between.separator) between.before_separator |= term.meaning->cues;
    if (term.is(Cue::or_word) && !between.separator) between.or_first = true;
    if (term.is({Cue::comma, Cue::and_word}) && !between.separator &&
        !(joins_adjectives && !terms[at - 1].is(cues::site))) {
      between.separator = at;
    }
    if (!links_change) between.cues |= term.meaning->cues;
  }
  return found;
}

Governors governors_after(Terms terms, std::size_t mention) {
  constexpr CueSet denies{Cue::absent, Cue::past_after};
  constexpr CueSet comments{Cue::possible_after, Cue::change, Cue::acuity,   Cue::query,
                            Cue::probable,       Cue::cause,  Cue::artefact, Cue::question};
  Governors found;
  CueSet crossed;
  bool new_subject = false;  // Something else has been named since, which a predicate may be about.
  bool listing = true;       // Nothing but the items of a list has followed so far.
  for (std::size_t at = mention + 1; at < terms.size(); ++at) {
    const Term& term = terms[at];
    const Term& previous = terms[at - 1];
    if (previous.is(cues::separator)) {
      const bool about_mention = term.is({comments, Cue::absent, Cue::relative, Cue::verb,
                                          Cue::partly, Cue::possible, Cue::ignore});
      const bool next_site = crossed.has(cues::site) &&
                             term.is({cues::site, Cue::side, Cue::article}) &&
                             !crossed.has(cues::predicate) && !previous.is(Cue::with);
      const bool next_item = listing && !previous.is(Cue::with) && !crossed.has(cues::site);
      if (term.gap > 0 ? !next_item : !about_mention && !next_site && !next_item)
        new_subject = true;
    }
    if (new_subject || (term.is(cues::mention) && !listing)) break;
    const bool in_brackets = crossed.has(Cue::open) && !crossed.has(Cue::close);

    if (term.is(denies) && !crossed.has({Cue::present, Cue::arrow, Cue::relative, Cue::with,
                                         Cue::clear, Cue::blocked})) {
      // "Thrombus in the popliteal vein, calf veins not seen" is about the calf veins.
      const bool of_last_site = term.is(Cue::unseen) && crossed.has(cues::site) &&
                                crossed.has(Cue::comma) && !crossed.has(Cue::or_word);
      const bool of_last_item =
          crossed.has(Cue::comma) && (term.is(Cue::answer_no) || term.is(Cue::colon)) && listing &&
          !previous.is({Cue::comma, cues::mention}) && !crossed.has(cues::site);
      const bool of_other_noun = term.is(Cue::no) && at + 1 < terms.size() ? false : term.gap > 2;
      if (!of_last_site && !of_last_item && !of_other_noun && !(in_brackets && term.gap > 0)) {
        found.cues |= term.meaning->cues;
      }
    } else if (term.is(Cue::title) && at == mention + 1 && term.gap == 0) {
      found.cues |= Cue::title;
    } else if (term.is(comments)) {
      // Before a noun, the word is about that noun: "with chronic scarring".
      const bool heads_phrase = at + 1 < terms.size() && terms[at + 1].gap == 0 &&
                                terms[at + 1].is({cues::mention, cues::site});
      if (!heads_phrase || !term.is({Cue::change, Cue::acuity})) {
        found.cues |= term.meaning->cues;
        if (!crossed.has(Cue::with) || term.meaning->change != Change::resolved)
          take_attributes(term, found);
      }
    } else if (term.is(Cue::possible)) {
      found.cues |= Cue::possible;
    }
    if (term.is(cues::negation) && !term.is(denies)) break;
    if (term.is({Cue::turn, Cue::except})) break;
    if (!term.is({cues::conjunction, cues::mention, cues::modifier, Cue::open, Cue::close}) &&
        !(term.is(cues::site) && at + 1 < terms.size() &&
          terms[at + 1].is({cues::mention, cues::site}) && !previous.is({Cue::in, Cue::of}))) {
      listing = false;
    }
    crossed |= term.meaning->cues;
  }
  return found;
}

}  // namespace clotscan::nlp
