#include "nlp/grammar/terms.h"

namespace clotscan::nlp {
namespace {

// Extends a term of one word to the longest phrase that starts with it.
void extend(Term& term, std::span<const Word> words, const Lexicon& lexicon) {
  Lexicon::Node node = words[term.first].node;
  for (std::uint32_t at = term.last; at < words.size() && words[at].before < Break::sentence;
       ++at) {
    node = lexicon.next(node, words[at].node);
    if (node == 0) return;
    if (lexicon.meaning(node) == nullptr) continue;
    term.meaning = lexicon.meaning(node);
    term.last = at + 1;
  }
}

}  // namespace

// Whether a word is a term cannot be predicted, so each is written as one, and kept only if it is.
void find_terms(Document& document, const Lexicon& lexicon) {
  const std::span<const Word> words = document.words;
  const auto count = static_cast<std::uint32_t>(words.size());
  document.terms.resize(count + 1);
  Term* next = document.terms.data();
  for (std::uint32_t at = 0; at < count;) {
    const Lexicon::Node node = words[at].node;
    *next = {lexicon.meaning(node), at, at + 1};
    if (++at < count && lexicon.may_follow(node, words[at].node)) {
      extend(*next, words, lexicon);
      at = next->last;
    }
    next += next->meaning != nullptr ? 1 : 0;
  }
  document.terms.resize(next - document.terms.data());
  document.cues = cues_of(document.terms);
}

}  // namespace clotscan::nlp
