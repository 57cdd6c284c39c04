#include "nlp/grammar/compounds.h"

#include <optional>
#include <utility>

#include "corpora/ascii.h"

namespace clotscan::nlp {
namespace {

constexpr Meaning not_seen{.cues = {Cue::absent, Cue::unseen}};
constexpr Meaning denied{.cues = Cue::absent};
constexpr Meaning answered_no{.cues = {Cue::absent, Cue::answer_no}};
constexpr Meaning answered_yes{.cues = {Cue::present, Cue::answer_yes}};
constexpr Meaning not_compressible{.cues = Cue::sign};
constexpr Meaning adjective{.cues = Cue::qualifier};  // "not occlusive"
constexpr Meaning not_open{.cues = Cue::blocked};
constexpr Meaning not_reached{.cues = {Cue::spared, Cue::turn}};
constexpr Meaning unchanged{.cues = Cue::change, .change = Change::unchanged};
constexpr Meaning partly_resolved{.cues = Cue::change, .change = Change::decreased};
constexpr Meaning not_there_before{.cues = Cue::change, .change = Change::new_onset};
constexpr Meaning not_chosen{.cues = Cue::hypothetical};
constexpr Meaning label_end{.cues = Cue::colon};
constexpr Meaning end_of_choice{.cues = {Cue::turn, Cue::ticked}};

constexpr CueSet box{Cue::ticked, Cue::unticked};

constexpr CueSet may_end_compound{
    box,          Cue::not_verb,  Cue::probable,   Cue::query,       Cue::no,
    Cue::no_flow, Cue::qualifier, Cue::answer_yes, Cue::answer_no,   Cue::compressible,
    Cue::change,  Cue::clear,     Cue::present,    Cue::other_study, Cue::earlier,
    Cue::absent,  Cue::partly};

class Joiner {
 public:
  Joiner(std::span<Term> terms, const Document& document, const Sentence& sentence)
      : terms_(terms),
        text_(document.text()),
        words_(document.words),
        compress_field_(document.compress_field()),
        end_(sentence.last_word) {
    boxes_lead_ = sentence.cues.has(box) && !(terms.back().is(box) && terms.back().last == end_);
  }

  // Each term is pushed onto those kept so far, and may swallow the last of them.
  std::size_t run() {
    for (at_ = 0; at_ < terms_.size(); ++at_) {
      if (kept_++ != at_)
        top() = terms_[at_];  // Copying one onto itself would stall the processor.
      if (!top().is(may_end_compound)) continue;
      read_answer();
      while (join()) {
      }
    }
    return kept_;
  }

 private:
  Term& top() { return terms_[kept_ - 1]; }

  // The index of a term with one of `wanted`, if only `between` and `gap` words part it from top().
  std::optional<std::size_t> behind(CueSet wanted, CueSet between, std::uint32_t gap) const {
    std::uint32_t words = 0;
    for (std::size_t at = kept_ - 1; at > 0 && (words += terms_[at].gap) <= gap; --at) {
      if (terms_[at - 1].is(wanted)) return at - 1;
      if (!terms_[at - 1].is(between)) break;
    }
    return std::nullopt;
  }

  bool replace(std::optional<std::size_t> first, const Meaning& meaning) {
    if (!first) return false;
    terms_[*first].meaning = &meaning;
    terms_[*first].last = top().last;
    terms_[*first].qualifies_unknown = top().qualifies_unknown;
    kept_ = *first + 1;
    return true;
  }

  [[nodiscard]] bool next_is(CueSet cues) const {
    return at_ + 1 < terms_.size() && terms_[at_ + 1].gap == 0 && terms_[at_ + 1].is(cues);
  }

  // "DVT: No evidence", or "Thrombus: No Flow is normal" with its line break lost.
  [[nodiscard]] bool answers_label(const Term& term) const {
    if (!term.is({Cue::no, Cue::no_flow}) || kept_ < 3 || term.gap > 0 ||
        !terms_[kept_ - 2].is(Cue::colon) || !terms_[kept_ - 3].is(cues::mention))
      return false;
    return (term.is(Cue::no) && term.last == end_) ||
           (term.first + 1 < end_ && is_upper(text_[words_[term.first + 1].begin]) &&
            is_lower(text_[words_[term.first].end - 1]));
  }

  // A yes, a no or a tick box that fills a field of a form.
  void read_answer() {
    Term& term = top();
    if (term.is(box)) {
      const bool ticked = term.is(Cue::ticked);
      if (!boxes_lead_) {
        term.meaning = ticked ? &answered_yes : &answered_no;
      } else {
        skip_answer_ = !ticked;
        term.meaning = ticked ? &end_of_choice : &not_chosen;
        // "[ ] Yes [x] No": a box before an answer only says whether that answer stands.
        if (next_is({Cue::answer_yes, Cue::answer_no})) --kept_;
      }
      return;
    }
    if (answers_label(term)) term.meaning = &answered_no;
    if (!term.is({Cue::answer_yes, Cue::answer_no})) return;
    if (std::exchange(skip_answer_, false)) {
      --kept_;
      return;
    }
    if (kept_ > 1 && terms_[kept_ - 2].is(Cue::question)) terms_[kept_ - 2].meaning = &label_end;
    const bool ends_field = term.last == end_ || fills_cell(term) ||
                            next_is({Cue::comma, Cue::turn, Cue::open, Cue::close, box}) ||
                            (next_is(Cue::colon) && term.is(Cue::answer_no));
    if (ends_field) term.meaning = term.is(Cue::answer_yes) ? &answered_yes : &answered_no;
  }

  // Whether a column follows the answer at top(). In "Impression: No  DVT", two spaces are a slip:
  // a clot follows, and no other label.
  [[nodiscard]] bool fills_cell(const Term& term) const {
    const Word& next = words_[term.last];
    if (next.before != Break::cell) return false;
    if (words_[term.first].before == Break::cell) return true;
    if (kept_ < 2 || !terms_[kept_ - 2].is(Cue::colon)) return false;
    const std::uint32_t end = words_[term.last - 1].end;
    const CueSet later = cues_of(terms_.subspan(at_ + 1));
    return text_.substr(end, next.begin - end) != "  " || later.has(Cue::colon) ||
           !later.has(cues::mention);
  }

  bool join() {
    if (kept_ < 2) return false;
    const Term& term = top();
    constexpr CueSet adverb{Cue::verb, Cue::partly, Cue::qualifier, Cue::ignore};
    if (term.is(Cue::compressible) && term.is(Cue::clear)) {
      // A mass that "does not compress the vein" says nothing of the vein's lumen.
      if (next_is({Cue::article, Cue::side, cues::named_vessel})) return false;
      return replace(behind({Cue::not_verb, Cue::partly}, adverb, 1), not_compressible) ||
             replace(behind({Cue::no, Cue::no_flow}, {Cue::or_word, Cue::and_word, adverb}, 0),
                     not_compressible);
    }
    if (term.is(Cue::not_verb)) {  // "The femoral vein compresses, but the popliteal does not."
      const bool elliptic =
          term.last == end_ && cues_of(terms_.first(kept_)).has(Cue::compressible);
      return elliptic && replace(behind(Cue::verb, {}, 0), not_compressible);
    }
    if (term.is(Cue::change)) {
      if (term.meaning->change != Change::resolved) {
        return replace(behind(Cue::not_verb, adverb, 1), unchanged);
      }
      return replace(behind({cues::negation, Cue::partly}, adverb, 1), partly_resolved);
    }
    if (term.is(Cue::qualifier))
      return replace(behind(Cue::not_verb, {Cue::partly, Cue::ignore}, 0), adjective);
    if (term.is(Cue::clear)) return replace(behind(Cue::not_verb, adverb, 1), not_open);
    const bool ends_clause = term.last == end_ || next_is({Cue::turn, Cue::comma});
    if (term.is({Cue::probable, Cue::query}) && ends_clause)
      return replace(behind(Cue::not_verb, adverb, 0), denied);  // "is not favoured"
    if (term.is(Cue::present)) {
      return replace(behind(Cue::not_verb, adverb, 1), not_seen);
    }
    if (term.is({Cue::other_study, Cue::earlier})) {
      return replace(behind(Cue::absent, {Cue::in, Cue::article}, 1), not_there_before);
    }
    const bool is_field = term.is({Cue::absent, Cue::partly}) && !next_is(Cue::clear) &&
                          words_[term.first].before != Break::cell;
    if (is_field &&
        replace(behind(compress_field_, {Cue::colon, Cue::verb}, 0), not_compressible)) {
      return true;
    }
    // Korean puts the negation after its verb: "파급은 없음".
    return term.is(Cue::absent) && words_[term.first].kind == TokenKind::syllable &&
           replace(behind(Cue::spread, {}, 1), not_reached);
  }

  std::span<Term> terms_;
  std::string_view text_;
  std::span<const Word> words_;
  CueSet compress_field_;
  std::uint32_t end_;
  bool boxes_lead_ = false;  // "[x] DVT" rather than "DVT [x]".
  bool skip_answer_ = false;
  std::size_t at_ = 0;
  std::size_t kept_ = 0;
};

}  // namespace

std::size_t join_compounds(std::span<Term> terms, const Document& document, Sentence& sentence) {
  constexpr CueSet joins{Cue::colon,        Cue::not_verb, Cue::partly,
                         Cue::compressible, Cue::absent,   Cue::answer_yes,
                         Cue::answer_no,    Cue::change,   box};
  if (!sentence.cues.has(joins)) return terms.size();
  const std::size_t count = Joiner(terms, document, sentence).run();
  sentence.cues = cues_of(terms.first(count));
  return count;
}

}  // namespace clotscan::nlp
