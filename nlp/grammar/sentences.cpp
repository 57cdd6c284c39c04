#include "nlp/grammar/sentences.h"

#include <algorithm>

#include "corpora/ascii.h"
#include "nlp/grammar/compounds.h"

namespace clotscan::nlp {
namespace {

// Scope is searched within a sentence, so a bound on its terms keeps the whole linear. Real
// sentences stay far below the first; one that passes it ends at its next comma.
constexpr std::size_t long_sentence = 150;
constexpr std::size_t longest_sentence = 250;

constexpr std::size_t most_words_without_a_mark = 25;

// Where nothing marks sentences, they begin at headings and denials.
bool opens_statement(const Document& document, const Term& term) {
  if (term.is(Cue::heading)) return document.is_bare_heading(term);
  const Term& previous = (&term)[-1];
  const bool continues =
      previous.last == term.first && previous.is({cues::predicate, cues::conjunction, Cue::with});
  return term.is(Cue::answer_no) && term.is(Cue::no) && !continues;
}

// Whether a sentence that has `count` terms so far must end before this one, although no mark ends
// it: at a heading whose line break was lost, or because it seems endless.
bool breaks_before(const Document& document, const Term& term, std::size_t count) {
  if (count >= long_sentence) return count >= longest_sentence || (&term)[-1].is(Cue::comma);
  if (document.unpunctuated) return count > 0 && opens_statement(document, term);
  if (!term.is(Cue::heading) || count < 2 || term.last == document.words.size()) return false;
  return document.text()[document.words[term.last].begin] == ':' &&
         is_upper(document.text()[document.words[term.first].begin]);
}

// Notes what lies around each of a sentence's terms, and returns their count. It may end it early.
std::uint32_t gather_terms(Document& document, Sentence& sentence) {
  const Word* const words = document.words.data();
  Term* const first = document.terms.data() + sentence.first_term;
  const Term* const last = document.terms.data() + document.terms.size();
  const std::uint32_t end = sentence.last_word;
  std::uint32_t previous_last = sentence.first_word;
  CueSet all;
  Term* term = first;
  for (; term != last && term->first < end; ++term) {
    if (breaks_before(document, *term, term - first)) [[unlikely]] {
      sentence.last_word = term->first;
      break;
    }
    all |= term->meaning->cues;
    term->gap =
        static_cast<std::uint8_t>(words[term->first].ordinal - words[previous_last].ordinal);
    previous_last = term->last;
    const Word& next = words[previous_last - (previous_last == end)];
    const bool term_follows = term[term + 1 != last].first == previous_last;
    term->qualifies_unknown = (previous_last < end) & !term_follows &
                              (next.kind == TokenKind::word) & (next.before == Break::none);
  }
  sentence.cues = all;
  return term - first;
}

}  // namespace

void find_sentences(Document& document) {
  document.sentences.clear();
  document.unpunctuated =
      document.sentence_ends.size() == 1 && document.words.size() > most_words_without_a_mark &&
      !document.cues.has({Cue::comma, Cue::colon}) && !document.text().ends_with('.');
  std::uint32_t term = 0;
  std::uint32_t word = 0;
  for (const std::uint32_t end : document.sentence_ends) {
    while (word < end) {
      Sentence& sentence = document.sentences.emplace_back();
      sentence.first_word = word;
      sentence.last_word = end;
      sentence.first_term = term;
      sentence.before = std::max(document.words[word].before, Break::sentence);
      const std::uint32_t count = gather_terms(document, sentence);
      sentence.last_term =
          term + join_compounds(std::span(document.terms).subspan(term, count), document, sentence);
      term += count;
      word = sentence.last_word;
    }
  }
}

}  // namespace clotscan::nlp
