#include "nlp/reader.h"

#include <algorithm>

#include "corpora/error.h"
#include "nlp/grammar/assertion.h"
#include "nlp/grammar/legibility.h"
#include "nlp/grammar/locate.h"
#include "nlp/grammar/reconcile.h"
#include "nlp/grammar/sections.h"
#include "nlp/grammar/sentences.h"
#include "nlp/grammar/sift.h"
#include "nlp/grammar/statements.h"
#include "nlp/grammar/tables.h"
#include "nlp/grammar/terms.h"
#include "nlp/grammar/words.h"
#include "nlp/verdict.h"

namespace clotscan::nlp {
namespace {

// False if the text is sure to have no finding.
bool tokenize(std::string_view text, const Lexicon& lexicon, Document& document) {
  if (text.size() > longest_report) {
    throw InputError("a report is over {} MB long; check that its file has one report per row",
                     longest_report >> 20);
  }
  document.source.assign(text);
  return look_up_tokens(document, lexicon);
}

Exam parse(Document& document, Statements& statements) {
  find_sentences(document);
  find_sections(document);
  expand_tables(document);
  const Exam exam = identify_exam(document);
  find_statements(document, exam, statements);
  locate_statements(statements, exam);
  return exam;
}

}  // namespace

struct Reader::Scratch::Buffers {
  Document document;
  Statements statements;
};

Reader::Scratch::Scratch() : buffers_(std::make_unique<Buffers>()) {}
Reader::Scratch::Scratch(Scratch&&) noexcept = default;
Reader::Scratch& Reader::Scratch::operator=(Scratch&&) noexcept = default;
Reader::Scratch::~Scratch() = default;

const TokenizedText& Reader::Scratch::tokens() const { return buffers_->document.source; }

Reader::Reader(const ReaderOptions& options)
    : lexicon_(std::make_shared<Lexicon>(options.stored_lexicons, options.lexicons)),
      skip_quiet_reports_(options.skip_quiet_reports) {}

Reading Reader::read(std::string_view text, Scratch& scratch) const {
  auto& [document, statements] = *scratch.buffers_;
  const bool may_have_findings = tokenize(text, *lexicon_, document);
  if (const Review problem = check_legibility(document, *lexicon_); problem != Review::none) {
    return {.verdict = {.review = problem}};
  }
  if (skip_quiet_reports_ && !may_have_findings) return {.verdict = decide({})};
  find_words(document, *lexicon_);
  find_terms(document, *lexicon_);
  if (skip_quiet_reports_ && !document.cues.has(needed_for_a_finding))
    return {.verdict = decide({})};

  const Exam exam = parse(document, statements);
  sift_statements(statements, exam);
  std::vector<Finding> findings = reconcile(statements, exam);
  return {.verdict = decide(findings), .findings = std::move(findings)};
}

std::vector<Place> Reader::find_examined(std::string_view text, Scratch& scratch) const {
  auto& [document, statements] = *scratch.buffers_;
  tokenize(text, *lexicon_, document);
  find_words(document, *lexicon_);
  find_terms(document, *lexicon_);
  if (!document.cues.has({Cue::vte_exam, Cue::ultrasound, cues::named_vessel})) return {};
  const Exam exam = parse(document, statements);

  std::vector<Place> places;
  bool names_limb_veins = false;
  for (const Statement& statement : statements) {
    const Finding& finding = statement.finding;
    const bool in_lung = territory(finding.vessel) == Territory::lung;
    names_limb_veins =
        names_limb_veins || (is_in_limb(finding.vessel) && statement.locus == Locus::named);
    // Any CT of the chest may call the pulmonary arteries normal, without a look inside them.
    if (statement.basis == Basis::clear && statement.locus == Locus::named && !in_lung)
      places.push_back({finding.vessel, finding.side});
  }
  if (exam.of_lungs) places.push_back({Vessel::pulmonary, Side::none});
  if (exam.of_veins && exam.part && (exam.all_clear || !names_limb_veins))
    places.push_back({*exam.part, exam.side});
  return places;
}

bool Reader::is_negated(std::string_view text, Span span, Scratch& scratch) const {
  static constexpr Meaning condition{.cues = Cue::thrombus};
  Document& document = scratch.buffers_->document;
  tokenize(text, *lexicon_, document);
  find_words(document, *lexicon_);
  find_terms(document, *lexicon_);

  Term mention{.meaning = &condition};
  for (std::uint32_t word = 0; word < document.words.size(); ++word) {
    const Span place = document.span(word, word + 1);
    if (place.end <= span.begin) mention.first = word + 1;
    if (place.begin < span.end) mention.last = word + 1;
  }
  if (mention.first >= mention.last) return false;
  std::erase_if(document.terms, [&](const Term& term) {
    return term.last > mention.first && term.first < mention.last;
  });
  const auto next = std::ranges::lower_bound(document.terms, mention.last, {}, &Term::first);

  document.terms.insert(next, mention);

  find_sentences(document);
  for (const Sentence& sentence : document.sentences) {
    const Terms terms = document.terms_of(sentence);
    const auto found = std::ranges::find(terms, &condition, &Term::meaning);
    if (found == terms.end()) continue;
    const Assertion assertion = assess(terms, found - terms.begin(), sentence);
    return assertion.certainty == Certainty::absent || assertion.change == Change::resolved;
  }
  return false;
}

std::string Reader::lexicon_version() const { return lexicon_->version(); }

}  // namespace clotscan::nlp
