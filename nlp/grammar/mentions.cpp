#include "nlp/grammar/mentions.h"

#include <algorithm>
#include <utility>

#include "nlp/grammar/placement.h"

namespace clotscan::nlp {
namespace {

Basis basis_of(const Term& term) {
  if (term.is(Cue::look_alike)) return Basis::look_alike;
  if (term.is(Cue::web)) return Basis::web;
  return term.is(Cue::sign) ? Basis::sign : Basis::word;
}

// "PE: pulmonary embolism", in a figure's legend.
bool starts_definition(Terms terms) {
  if (terms.size() < 3 || !terms[0].is(Cue::short_form) || !terms[1].is({Cue::colon, Cue::comma})) {
    return false;
  }
  return terms[2].is(Cue::thrombus) && !terms[2].is(Cue::short_form) && terms[2].gap == 0 &&
         terms[0].meaning->vessel == terms[2].meaning->vessel &&
         (terms.size() == 3 || terms[3].is({Cue::turn, Cue::comma, Cue::close}));
}

class MentionReader {
 public:
  MentionReader(const ParsedSentence& parsed, Statements& statements)
      : parsed_(parsed), terms_(parsed.terms), statements_(statements) {}

  void run() {
    for (std::size_t at = 0; at < terms_.size(); ++at) {
      if (terms_[at].is(cues::mention) && !means_something_else(at)) read(at);
    }
  }

 private:
  [[nodiscard]] bool means_something_else(std::size_t at) const {
    const Term& term = terms_[at];
    const Exam& exam = parsed_.exam;
    if (term.is(Cue::lung_term)) {
      const bool is_grade = term.is({Cue::probable, Cue::possible, Cue::no});
      return !(is_grade ? exam.of_lungs : exam.lungs) || parsed_.has({Cue::thrombus, Cue::embolus});
    }
    if (term.is(Cue::compressible)) return !parsed_.document.cues.has(Cue::ultrasound);
    if (term.is(Cue::short_form)) {
      const auto vessel = term.meaning->vessel;
      if (vessel == Vessel::pulmonary && parsed_.document.cues.has(Cue::homonym)) return true;
      if (vessel == Vessel::superficial_leg && !(exam.veins && exam.part)) return true;
    }
    return starts_definition(terms_.subspan(at)) ||
           (at >= 2 && starts_definition(terms_.subspan(at - 2)));
  }

  [[nodiscard]] std::vector<Site> sites_of(std::size_t mention, Role role) const {
    std::vector<Site> sites;
    for (std::size_t at = 0; at < parsed_.sites.size(); ++at) {
      const Attachment& attachment = parsed_.attachments[at];
      if (attachment.mention == mention && attachment.role == role)
        sites.push_back(parsed_.sites[at]);
    }
    return sites;
  }

  // The later mention that says what this one is: "a filling defect, suspicious for embolus".
  [[nodiscard]] std::optional<std::size_t> find_interpretation(std::size_t mention) const {
    std::size_t later = mention + 1;
    while (later < terms_.size() && !terms_[later].is({cues::mention, Cue::turn})) ++later;
    if (later == terms_.size() || !terms_[later].is(cues::mention)) return std::nullopt;
    const CueSet between = cues_of(terms_.subspan(mention + 1, later - mention - 1));
    const bool renames = between.has({Cue::probable, Cue::possible, Cue::query, Cue::arrow});
    if (!terms_[mention].is({Cue::sign, Cue::web})) {
      return renames && terms_[later].is(Cue::look_alike) ? std::optional(later) : std::nullopt;
    }
    const bool elsewhere = between.has(cues::site) &&
                           (between.has({Cue::and_word, Cue::or_word}) ||
                            std::ranges::any_of(sites_of(later, Role::holds), &Site::is_place));
    return renames || !elsewhere ? std::optional(later) : std::nullopt;
  }

  // True if a later mention takes this one's places and speaks for it.
  bool hand_over(std::size_t mention, Assertion& assertion) {
    const auto later = find_interpretation(mention);
    if (!later) return false;
    const Assertion verdict = parsed_.assess(*later);
    if (verdict.certainty == Certainty::absent && assertion.certainty != Certainty::absent) {
      // "Non-compressible, without visible thrombus"
      const bool outright = !verdict.qualified && verdict.acuity == Acuity::unspecified;
      if (outright && !terms_[*later].is(Cue::look_alike))
        assertion.certainty = Certainty::possible;
      return false;
    }
    if (!verdict.current) return false;
    for (Attachment& attachment : parsed_.attachments) {
      if (attachment.mention == mention) attachment.mention = later;
    }
    inherited_ = assertion;
    return true;
  }

  void read(std::size_t mention) {
    Assertion assertion = parsed_.assess(mention);
    if (parsed_.discourse.is_denied_item()) assertion.certainty = Certainty::absent;
    if (const auto sign = std::exchange(inherited_, std::nullopt)) {
      assertion.certainty = std::min(assertion.certainty, sign->certainty);
      assertion.acuity = combine(assertion.acuity, sign->acuity);
      if (assertion.change == Change::none) assertion.change = sign->change;
    }
    const bool is_request =
        assertion.queried && parsed_.sentence.aside && !parsed_.exam.one_sentence;
    if (!assertion.current || is_request || hand_over(mention, assertion)) return;

    const std::vector<Site> own = sites_of(mention, Role::holds);
    Statement statement = describe(mention, assertion);
    statement.secondhand = assertion.known ||
                           (assertion.queried && parsed_.sentence.section == Section::findings) ||
                           (assertion.in_passing && std::ranges::none_of(own, &Site::is_place));
    statement.aside = statement.aside || statement.secondhand;
    const bool denied = assertion.certainty == Certainty::absent;
    const Discourse& discourse = parsed_.discourse;
    const std::span<const Site> context = denied                 ? discourse.label()
                                          : last_places_.empty() ? discourse.topic()
                                                                 : last_places_;
    place_statement(statement, {own, context, discourse.side()}, statements_);
    place_further(mention, statement);

    if (denied) {
      for (Attachment& attachment : parsed_.attachments) {
        if (attachment.mention == mention && attachment.role == Role::holds)
          attachment.role = Role::clear;
      }
    } else if (std::ranges::any_of(own, &Site::is_place)) {
      last_places_ = own;
    }
  }

  [[nodiscard]] Statement describe(std::size_t mention, const Assertion& assertion) const {
    const Term& term = terms_[mention];
    Statement statement =
        parsed_.draft(assertion.explained ? Basis::cause : basis_of(term), mention);
    Finding& finding = statement.finding;
    finding.certainty = assertion.certainty;
    finding.acuity = assertion.acuity;
    finding.change = assertion.change;
    if (assertion.certainty != Certainty::absent) {
      finding.saddle =
          term.is(Cue::saddle) || parsed_.find_affirmed(Cue::saddle, Certainty::probable);
      finding.catheter_related = parsed_.has(Cue::catheter);
    }
    statement.embolic = term.is(Cue::embolus);
    statement.bland = assertion.bland;
    statement.qualified = assertion.qualified;

    const auto implied = term.is(Cue::lung_term) ? Vessel::pulmonary : term.meaning->vessel;
    if (implied) finding.vessel = *implied;
    statement.locus = implied                   ? Locus::implied
                      : term.is(Cue::vein_noun) ? Locus::venous
                                                : Locus::unknown;
    return statement;
  }

  // The places for which the sentence says something other than it says of the mention itself.
  void place_further(std::size_t mention, Statement statement) {
    Finding& finding = statement.finding;
    const bool gone = statement.denies();
    const Certainty certainty = gone ? Certainty::definite : finding.certainty;
    if (finding.certainty == Certainty::absent) finding.acuity = Acuity::unspecified;
    if (finding.change == Change::resolved) finding.change = Change::decreased;
    statement.qualified = false;
    for (const Role role : {Role::possibly, Role::excepted, Role::reached}) {
      const std::vector<Site> sites = sites_of(mention, role);
      if (std::ranges::count(sites, SiteKind::vessel, &Site::kind) == 0) continue;
      if (role == Role::excepted && !gone) continue;
      finding.certainty = role == Role::possibly ? Certainty::possible : certainty;
      place_statement(statement, {.own = sites, .side = parsed_.discourse.side()}, statements_);
    }
  }

  const ParsedSentence& parsed_;
  Terms terms_;
  Statements& statements_;
  std::optional<Assertion> inherited_;  // From a sign, for the mention that interprets it.
  std::vector<Site> last_places_;       // Of an earlier mention in this sentence.
};

}  // namespace

void read_mentions(const ParsedSentence& parsed, Statements& statements) {
  MentionReader(parsed, statements).run();
}

}  // namespace clotscan::nlp
