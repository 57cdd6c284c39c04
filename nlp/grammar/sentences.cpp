#include "nlp/grammar/sentences.h"

#include <algorithm>

#include "nlp/grammar/compounds.h"
#include "nlp/text/characters.h"

namespace clotscan::nlp {
namespace {

// Scope is searched within a sentence, so a bound on its terms keeps the whole linear. Real
// sentences stay far below the first; one that passes it ends at its next comma.
constexpr std::size_t long_sentence = 150;
constexpr std::size_t longest_sentence = 250;

// Whether a sentence that has `count` terms so far must end before term `at`, although no mark
// ends it: at a heading whose line break was lost, or because it seems endless.
bool breaks_before(const Document& document, std::size_t at, std::size_t count) {
  const Terms terms = document.terms;
  if (count >= long_sentence) return count >= longest_sentence || terms[at - 1].is(Cue::comma);
  if (!terms[at].is(Cue::heading) || count < 2 || terms[at].last == document.words.size())
    return false;
  return document.text()[document.words[terms[at].last].begin] == ':' &&
         is_upper(document.text()[document.words[terms[at].first].begin]);
}

}  // namespace

void find_sentences(Document& document) {
  document.sentences.clear();
  std::vector<Term>& terms = document.terms;
  const std::span<const Word> words = document.words;
  std::size_t read = 0;
  std::uint32_t kept = 0;
  std::uint32_t word = 0;
  for (const std::uint32_t end : document.sentence_ends) {
    while (word < end) {
      Sentence sentence{.first_word = word,
                        .last_word = end,
                        .first_term = kept,
                        .before = std::max(document.words[word].before, Break::sentence)};
      std::size_t count = 0;
      std::uint32_t previous_last = word;
      for (; read < terms.size() && terms[read].first < end; ++read, ++count) {
        if (breaks_before(document, read, count)) {
          sentence.last_word = terms[read].first;
          break;
        }
        Term& term = terms[kept + count] = terms[read];
        sentence.cues |= term.meaning->cues;
        term.gap =
            static_cast<std::uint8_t>(words[term.first].ordinal - words[previous_last].ordinal);
        previous_last = term.last;
        const Word& next = words[std::min(term.last, end - 1)];
        const bool term_follows = read + 1 < terms.size() && terms[read + 1].first == term.last;
        term.qualifies_unknown = (term.last < end) & !term_follows &
                                 (next.kind == TokenKind::word) & (next.before == Break::none);
      }
      kept += join_compounds(std::span(terms).subspan(kept, count), document.words, sentence);
      sentence.last_term = kept;
      document.sentences.push_back(sentence);
      word = sentence.last_word;
    }
  }
  terms.resize(kept);
}

}  // namespace clotscan::nlp
