#include "nlp/grammar/statements.h"

#include <algorithm>

#include "nlp/grammar/assertion.h"
#include "nlp/grammar/discourse.h"
#include "nlp/grammar/placement.h"

namespace clotscan::nlp {
namespace {

Basis basis_of(const Term& term) {
  if (term.is(Cue::look_alike)) return Basis::look_alike;
  if (term.is(Cue::web)) return Basis::web;
  return term.is(Cue::sign) ? Basis::sign : Basis::word;
}

class StatementFinder {
 public:
  StatementFinder(const Document& document, const Exam& exam, Statements& statements)
      : document_(document), exam_(exam), statements_(statements) {}

  void run() {
    statements_.clear();
    constexpr CueSet relevant{cues::mention, cues::site,  Cue::side,           Cue::cause,
                              Cue::artefact, Cue::strain, Cue::non_diagnostic, Cue::correction,
                              Cue::change,   Cue::acuity};
    for (const Sentence& sentence : document_.sentences) {
      discourse_.enter(sentence);
      if (sentence.before == Break::paragraph || ++sentences_since_ > 2)
        recent_ = statements_.size();
      if (sentence.section == Section::background || !sentence.cues.has(relevant)) continue;
      sentence_ = &sentence;
      terms_ = document_.terms_of(sentence);
      read_sentence();
    }
    for (Statement& statement : statements_) {
      Finding& finding = statement.finding;
      finding.right_heart_strain = strain_;
      statement.corrects = corrects_ && finding.section == Section::addendum;
    }
  }

 private:
  void read_sentence() {
    find_sites(document_, *sentence_, exam_, sites_);
    attach_sites(terms_, sites_, attachments_);
    discourse_.note_label(terms_, sites_, *sentence_);
    corrects_ = corrects_ ||
                (sentence_->section == Section::addendum && sentence_->cues.has(Cue::correction));

    const std::size_t first = statements_.size();
    for (std::size_t at = 0; at < terms_.size(); ++at) {
      if (terms_[at].is(cues::mention)) read_mention(at);
      if (terms_[at].is(Cue::strain)) strain_ = strain_ || is_affirmed(at);
    }
    const bool speaks_of_thrombus = statements_.size() > first;
    if (!sentence_->cues.has(cues::mention)) read_comment();
    read_unclaimed_sites();
    if (speaks_of_thrombus) {
      recent_ = first;
      sentences_since_ = 0;
    }
    // A vessel that is said to hold no thrombus is not what the next sentence's thrombus is in.
    for (Attachment& attachment : attachments_) {
      if (attachment.role == Role::holds &&
          assess(terms_, *attachment.mention, *sentence_).certainty == Certainty::absent)
        attachment.role = Role::clear;
    }
    discourse_.note_topic(sites_, attachments_);
  }

  [[nodiscard]] bool is_affirmed(std::size_t term) const {
    const Assertion assertion = assess(terms_, term, *sentence_);
    return assertion.current && assertion.certainty >= Certainty::probable;
  }

  [[nodiscard]] Statement draft(Basis basis, std::size_t term) const {
    return {.finding = {.section = sentence_->section,
                        .span = document_.span(terms_[term].first, terms_[term].last),
                        .sentence = document_.span(*sentence_)},
            .basis = basis,
            .aside = sentence_->aside};
  }

  // The sites that a mention has in one role.
  const std::vector<Site>& claimed(std::size_t mention, Role role) {
    chosen_.clear();
    for (std::size_t at = 0; at < sites_.size(); ++at) {
      if (attachments_[at].mention == mention && attachments_[at].role == role)
        chosen_.push_back(sites_[at]);
    }
    return chosen_;
  }

  // The later mention that says what this one is: "a filling defect, suspicious for embolus".
  [[nodiscard]] std::optional<std::size_t> find_interpretation(std::size_t mention) const {
    CueSet between;
    for (std::size_t at = mention + 1; at < terms_.size() && !terms_[at].is(Cue::turn); ++at) {
      if (!terms_[at].is(cues::mention)) {
        between |= terms_[at].meaning->cues;
        continue;
      }
      const bool renames = between.has({Cue::probable, Cue::possible, Cue::query, Cue::arrow});
      const bool interprets =
          terms_[mention].is({Cue::sign, Cue::web})
              ? renames || !between.has({Cue::and_word, Cue::or_word}) || !between.has(cues::site)
              : renames && terms_[at].is(Cue::look_alike);
      for (std::size_t site = 0; site < sites_.size(); ++site) {
        if (attachments_[site].mention == at && !renames &&
            (sites_[site].kind == SiteKind::vessel || sites_[site].kind == SiteKind::elsewhere) &&
            between.has(cues::site))
          return std::nullopt;
      }
      return interprets ? std::optional(at) : std::nullopt;
    }
    return std::nullopt;
  }

  // "PE: pulmonary embolism" in a figure's legend, or a "PE" that the report defines otherwise.
  [[nodiscard]] bool is_only_a_name(std::size_t at) const {
    const auto defines = [&](std::size_t first) {
      return first + 2 < terms_.size() && terms_[first].is(Cue::short_form) &&
             terms_[first + 1].is({Cue::colon, Cue::comma}) &&
             terms_[first + 2].is(Cue::thrombus) && !terms_[first + 2].is(Cue::short_form) &&
             terms_[first + 2].gap == 0 &&
             terms_[first].meaning->vessel == terms_[first + 2].meaning->vessel &&
             (first + 3 == terms_.size() ||
              terms_[first + 3].is({Cue::turn, Cue::comma, Cue::close}));
    };
    if (terms_[at].is(Cue::scan_grade) &&
        (!exam_.of_lungs || sentence_->cues.has({Cue::thrombus, Cue::embolus})))
      return true;
    const bool redefined = terms_[at].is(Cue::short_form) &&
                           terms_[at].meaning->vessel == Vessel::pulmonary &&
                           document_.cues.has(Cue::homonym);
    return redefined || defines(at) || (at >= 2 && defines(at - 2));
  }

  void read_mention(std::size_t at) {
    const Term& term = terms_[at];
    if (is_only_a_name(at)) return;
    Assertion assertion = assess(terms_, at, *sentence_);
    if (!assertion.current ||
        (assertion.queried && sentence_->aside && document_.sentences.size() > 1))
      return;

    if (const auto later = find_interpretation(at)) {
      const Assertion verdict = assess(terms_, *later, *sentence_);
      const bool doubted =
          verdict.certainty == Certainty::absent && assertion.certainty != Certainty::absent;
      if (!doubted && verdict.current) {
        for (Attachment& attachment : attachments_) {
          if (attachment.mention == at) attachment.mention = later;
        }
        inherited_ = assertion;
        return;
      }
      if (doubted && !terms_[*later].is(Cue::look_alike) && !verdict.qualified &&
          verdict.acuity == Acuity::unspecified)
        assertion.certainty = Certainty::possible;
    }
    if (const auto sign = std::exchange(inherited_, std::nullopt)) {
      assertion.certainty = std::min(assertion.certainty, sign->certainty);
      assertion.acuity = combine(assertion.acuity, sign->acuity);
      if (assertion.change == Change::none) assertion.change = sign->change;
    }

    Statement statement = draft(assertion.explained ? Basis::cause : basis_of(term), at);
    Finding& finding = statement.finding;
    finding.certainty = assertion.certainty;
    finding.acuity = assertion.acuity;
    finding.change = assertion.change;
    finding.saddle = sentence_->cues.has(Cue::saddle) && assertion.certainty != Certainty::absent;
    finding.catheter_related = sentence_->cues.has(Cue::catheter);
    statement.embolic = term.is(Cue::embolus);
    statement.bland = assertion.bland;
    statement.qualified = assertion.qualified;
    statement.aside = statement.aside || assertion.reported ||
                      (assertion.queried && finding.section == Section::findings);
    const auto implied = term.is(Cue::scan_grade) ? Vessel::pulmonary : term.meaning->vessel;
    if (implied) finding.vessel = *implied;
    statement.locus = implied                   ? Locus::implied
                      : term.is(Cue::vein_noun) ? Locus::venous
                                                : Locus::unknown;

    const bool denied = finding.certainty == Certainty::absent;
    place(statement, claimed(at, Role::holds), denied ? discourse_.label() : discourse_.topic());
    if (!denied) finding.certainty = std::min(finding.certainty, Certainty::possible);
    place_if_any(statement, claimed(at, Role::possibly));
    if (denied) {
      finding.certainty = Certainty::definite;
      finding.acuity = Acuity::unspecified;
      statement.qualified = false;
      place_if_any(statement, claimed(at, Role::excepted));
    }
    finding.certainty = denied ? Certainty::definite : assertion.certainty;
    if (finding.change == Change::resolved) finding.change = Change::unchanged;
    place_if_any(statement, claimed(at, Role::reached));
  }

  void place(const Statement& statement, std::span<const Site> sites,
             std::span<const Site> context) {
    place_statement(statement, {.own = sites, .context = context, .side = discourse_.side()},
                    statements_);
  }

  void place_if_any(const Statement& statement, std::span<const Site> sites) {
    if (std::ranges::count(sites, SiteKind::vessel, &Site::kind) > 0) place(statement, sites, {});
  }

  // A sentence with no mention of its own may speak of the last one: "This is an artefact."
  void read_comment() {
    const bool refers_back =
        terms_[0].is({Cue::pronoun, Cue::arrow, Cue::probable, Cue::possible}) &&
        terms_[0].gap == 0;
    if (!refers_back || sentence_->cues.has({cues::named_vessel, Cue::elsewhere})) return;
    const Assertion assertion = assess(terms_, 0, *sentence_);
    const bool hedged = sentence_->cues.has({Cue::probable, Cue::possible, Cue::query});
    for (Statement& statement : std::span(statements_).subspan(recent_)) {
      if (!statement.is_thrombus() || statement.denies()) continue;
      Finding& finding = statement.finding;
      if (assertion.change != Change::none) finding.change = assertion.change;
      finding.acuity = combine(finding.acuity, assertion.acuity);
      if (sentence_->cues.has(cues::negation)) continue;
      if (sentence_->cues.has(Cue::artefact) && hedged) {
        finding.certainty = Certainty::possible;
      } else if (sentence_->cues.has(Cue::artefact) ||
                 (sentence_->cues.has(Cue::cause) && statement.basis == Basis::sign)) {
        statement.basis = Basis::cause;
      }
    }
  }

  // The last thing mentioned, if it is thrombus that this sentence can go on about.
  [[nodiscard]] std::optional<Statement> antecedent() const {
    for (std::size_t at = statements_.size(); at-- > recent_;) {
      const Statement& statement = statements_[at];
      if (statement.basis > Basis::sign && statement.basis != Basis::look_alike) continue;
      if (statement.finding.certainty == Certainty::absent) continue;
      return statement.locus == Locus::elsewhere ? std::nullopt : std::optional(statement);
    }
    return std::nullopt;
  }

  void read_unclaimed_sites() {
    const bool has_mention = sentence_->cues.has(cues::mention);
    const bool only_places = std::ranges::all_of(terms_, [](const Term& term) {
      return term.is({cues::site, cues::conjunction, cues::modifier, Cue::in, Cue::of, Cue::open,
                      Cue::close, Cue::colon}) &&
             term.gap <= 1 && !term.is(Cue::catheter);
    });
    const auto subject =
        std::ranges::find_if(terms_, [](const Term& term) { return term.is(Cue::spread); });
    const bool goes_on =
        !has_mention && subject != terms_.end() &&
        std::all_of(terms_.begin(), subject + 1, [](const Term& term) {
          return term.gap == 0 && !term.is({cues::negation, Cue::catheter, cues::site});
        });
    const auto earlier = antecedent();
    bool unseen = false;
    for (std::size_t at = 0; at < sites_.size(); ++at) {
      const Site& site = sites_[at];
      const auto [role, mention] = attachments_[at];
      if (mention ||
          (site.kind != SiteKind::vessel && !(role == Role::unseen && site.kind == SiteKind::vein)))
        continue;
      Statement statement = draft(Basis::sign, site.first);
      if (role == Role::clear) {
        statement.basis = Basis::clear;
      } else if (role == Role::unseen) {
        statement.basis = Basis::unseen;
        unseen = true;
      } else if (role == Role::excepted) {
        if (!sentence_->cues.has(Cue::compressible)) continue;
      } else if (earlier && ((role == Role::reached && goes_on) ||
                             (only_places && earlier->locus != Locus::named &&
                              sentence_->last_word - terms_.back().last <= 1))) {
        const Finding here = statement.finding;
        statement = *earlier;
        statement.finding.span = here.span;
        statement.finding.sentence = here.sentence;
        if (sentence_->cues.has(Cue::possible)) statement.finding.certainty = Certainty::possible;
      } else if (role == Role::loose && has_cause()) {
        statement.basis = Basis::cause;
      } else {
        continue;
      }
      place(statement, {&site, 1}, {});
    }
    for (std::size_t at = 0; at < terms_.size() && !unseen; ++at) {
      const bool labelled = terms_[at].is(Cue::unseen) && !has_mention && sites_.empty() && at < 3;
      if ((terms_[at].is(Cue::non_diagnostic) && is_affirmed(at)) ||
          (labelled && !discourse_.label().empty())) {
        place(draft(Basis::unseen, at), {}, discourse_.label());
        unseen = true;
      }
    }
  }

  [[nodiscard]] bool has_cause() const {
    for (std::size_t at = 0; at < terms_.size(); ++at) {
      if (terms_[at].is(Cue::cause) &&
          assess(terms_, at, *sentence_).certainty >= Certainty::probable)
        return true;
    }
    return false;
  }

  const Document& document_;
  const Exam& exam_;
  Statements& statements_;
  Discourse discourse_;
  std::size_t recent_ = 0;  // The first statement of the last sentence that spoke of thrombus.
  int sentences_since_ = 0;
  bool strain_ = false;
  bool corrects_ = false;

  const Sentence* sentence_ = nullptr;
  Terms terms_;
  std::vector<Site> sites_;
  std::vector<Attachment> attachments_;
  std::vector<Site> chosen_;
  std::optional<Assertion> inherited_;  // From a sign, for the mention that interprets it.
};

}  // namespace

void find_statements(const Document& document, const Exam& exam, Statements& statements) {
  StatementFinder(document, exam, statements).run();
}

}  // namespace clotscan::nlp
