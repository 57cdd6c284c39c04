#include "nlp/grammar/remarks.h"

#include <algorithm>

#include "nlp/grammar/placement.h"

namespace clotscan::nlp {
namespace {

// "This is an artefact." "It has resolved." "These appear chronic."
void comment_on(const ParsedSentence& parsed, std::span<Statement> recent) {
  const Term& subject = parsed.terms.front();
  if (subject.gap > 0 || !subject.is({Cue::pronoun, Cue::arrow, Cue::probable, Cue::possible}) ||
      parsed.has({cues::mention, cues::named_vessel, Cue::elsewhere})) {
    return;
  }
  const Assertion comment = parsed.assess(0);
  const bool hedged = parsed.has({Cue::probable, Cue::possible, Cue::query});
  const bool artefact = parsed.find_affirmed(Cue::artefact, Certainty::possible).has_value();
  const bool caused = parsed.has({Cue::cause, Cue::mass}) && !parsed.has(cues::negation);
  for (Statement& statement : recent) {
    if (!statement.is_thrombus() || statement.denies()) continue;
    Finding& finding = statement.finding;
    if (comment.change != Change::none) finding.change = comment.change;
    finding.acuity = combine(finding.acuity, comment.acuity);
    if (artefact && hedged) {
      finding.certainty = Certainty::possible;
    } else if (artefact || (caused && statement.basis == Basis::sign)) {
      statement.basis = Basis::cause;
    }
  }
}

// "It extends into ...": nothing else is named before the verb.
bool tells_of_spread(const ParsedSentence& parsed) {
  for (const Term& term : parsed.terms) {
    if (term.gap > 0 || term.is({cues::negation, Cue::catheter, cues::site})) return false;
    if (term.is(Cue::spread)) return true;
  }
  return false;
}

// After a clot that has cleared: "A little remains in the soleal vein."
bool tells_of_rest(const ParsedSentence& parsed) {
  std::uint32_t unknown_words = 0;
  for (const Term& term : parsed.terms) {
    unknown_words += term.gap;
    if (term.is(Cue::change)) {
      return unknown_words <= 2 && term.meaning->change != Change::resolved &&
             !term.qualifies_unknown && !parsed.has({Cue::clear, cues::negation});
    }
  }
  return false;
}

// An item of the list that "Thrombus in:" has opened.
bool is_list_item(const ParsedSentence& parsed) {
  constexpr CueSet in_item{cues::site, cues::conjunction, cues::modifier, Cue::in,   Cue::of,
                           Cue::open,  Cue::close,        Cue::turn,      Cue::colon};
  return parsed.sentence.last_word - parsed.terms.back().last <= 1 &&
         !parsed.terms.front().is(Cue::of) && !parsed.terms.front().qualifies_unknown &&
         std::ranges::all_of(parsed.terms, [&](const Term& term) {
           return term.is(in_item) && !term.is(Cue::catheter) && term.gap <= 1;
         });
}

// The clot of an earlier sentence, as this one places it anew.
std::optional<Statement> carry_over(const ParsedSentence& parsed, std::size_t site,
                                    std::span<const Statement> recent) {
  const auto is_clot = [](const Statement& statement) {
    return (statement.is_thrombus() || statement.basis == Basis::look_alike) &&
           statement.finding.certainty != Certainty::absent;
  };
  const auto last = std::find_if(recent.rbegin(), recent.rend(), is_clot);
  if (last == recent.rend() || last->locus == Locus::elsewhere || parsed.has(cues::mention))
    return std::nullopt;
  const bool spreads = parsed.attachments[site].role == Role::reached && tells_of_spread(parsed);
  const bool listed =
      std::ranges::find_if(recent, is_clot)->locus != Locus::named && is_list_item(parsed);
  const bool remains = last->finding.change == Change::resolved &&
                       parsed.sites[site].kind == SiteKind::vessel && tells_of_rest(parsed);
  if (!spreads && !listed && !remains) return std::nullopt;

  Statement statement = *last;
  statement.locus = Locus::unknown;
  statement.embolic = parsed.sites[site].in_lung();
  if (remains) statement.finding.change = Change::decreased;
  const Finding here = parsed.draft(Basis::word, parsed.sites[site].first).finding;
  statement.finding.span = here.span;
  statement.finding.sentence = here.sentence;
  if (parsed.has({Cue::possible, Cue::possible_after}))
    statement.finding.certainty = Certainty::possible;
  return statement;
}

// What is said of a place that no mention claims.
std::optional<Statement> remark_on(const ParsedSentence& parsed, std::size_t site,
                                   std::span<const Statement> recent) {
  const Site& place = parsed.sites[site];
  const Role role = parsed.attachments[site].role;
  const auto draft = [&](Basis basis) { return parsed.draft(basis, place.first); };
  if (place.kind == SiteKind::vein && role == Role::unseen) return draft(Basis::unseen);
  const bool is_lobe = place.in_lung() && parsed.exam.of_lungs && role == Role::loose;
  if ((place.kind != SiteKind::vessel && !is_lobe) || role == Role::landmark) return std::nullopt;

  if (role == Role::clear) {
    Statement clear = draft(Basis::clear);
    clear.qualified = parsed.has({Cue::otherwise, Cue::qualifier});  // "The other arteries"
    return clear;
  }
  if (role == Role::unseen) return draft(Basis::unseen);
  if (role == Role::excepted) {
    return parsed.has(Cue::compressible) ? std::optional(draft(Basis::sign)) : std::nullopt;
  }
  if (auto carried = carry_over(parsed, site, recent)) return carried;
  if (parsed.find_affirmed(Cue::cause, Certainty::probable)) return draft(Basis::cause);
  if (parsed.has(cues::mention)) return std::nullopt;
  Statement hint = draft(Basis::hint);
  hint.embolic = place.in_lung();
  if (const auto blocked = parsed.find_affirmed(Cue::blocked, Certainty::possible)) {
    hint.finding.certainty = parsed.assess(*blocked).certainty;
    return hint;
  }
  hint.finding.certainty = Certainty::possible;  // "Equivocal appearance of the subclavian vein"
  // A ticked vein on a form whose question went unread.
  const bool ticked =
      parsed.terms.front().is(Cue::ticked) && parsed.document.cues.has(Cue::thrombus);
  const bool doubted = ticked || parsed.terms.front().is(Cue::possible) ||
                       (parsed.has(Cue::artefact) && parsed.has({Cue::probable, Cue::possible}));
  return place.kind == SiteKind::vessel && doubted ? std::optional(hint) : std::nullopt;
}

// A limit on the examination that names no vessel: "Non-diagnostic study", "Peroneal: not seen".
std::optional<std::size_t> find_limit(const ParsedSentence& parsed) {
  if (const auto term = parsed.find_affirmed(Cue::non_diagnostic, Certainty::probable)) return term;
  const auto unseen =
      std::ranges::find_if(parsed.terms, [](const Term& term) { return term.is(Cue::unseen); });
  if (unseen == parsed.terms.end()) return std::nullopt;
  const auto at = static_cast<std::size_t>(unseen - parsed.terms.begin());
  const bool of_label = parsed.sites.empty() && !parsed.has(cues::mention) && at < 3 &&
                        !parsed.discourse.label().empty();
  // "Limited evaluation for embolus"
  const bool of_question = parsed.has(cues::mention) && !unseen->is(Cue::absent);
  return of_label || of_question ? std::optional(at) : std::nullopt;
}

}  // namespace

void read_remarks(const ParsedSentence& parsed, std::size_t recent, Statements& statements) {
  const std::size_t count = statements.size() - recent;
  comment_on(parsed, std::span(statements).subspan(recent));
  const Side side = parsed.discourse.side();
  bool limit_placed = false;
  for (std::size_t site = 0; site < parsed.sites.size(); ++site) {
    if (parsed.attachments[site].mention) continue;
    if (const auto remark = remark_on(parsed, site, std::span(statements).subspan(recent, count))) {
      place_statement(*remark, {.own = parsed.sites.subspan(site, 1), .side = side}, statements);
      limit_placed = limit_placed || remark->basis == Basis::unseen;
    }
  }
  if (const auto limit = limit_placed ? std::nullopt : find_limit(parsed)) {
    place_statement(parsed.draft(Basis::unseen, *limit),
                    {.context = parsed.discourse.label(), .side = side}, statements);
  }
}

}  // namespace clotscan::nlp
