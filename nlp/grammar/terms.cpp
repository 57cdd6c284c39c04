#include "nlp/grammar/terms.h"

namespace clotscan::nlp {

void find_terms(Document& document, const Lexicon& lexicon) {
  const std::span<const Word> words = document.words;
  document.terms.clear();
  CueSet all;
  std::uint32_t gap = 0;
  for (std::uint32_t first = 0; first < words.size();) {
    const Word& word = words[first];
    if (word.before >= Break::sentence) gap = 0;
    Lexicon::Node node = word.node;
    Lexicon::Prefix prefix = lexicon.prefix(node);
    Term term{.meaning = prefix.meaning, .first = first, .last = first + 1, .gap = gap};
    for (auto at = first + 1; prefix.continues && at < words.size(); ++at) {
      if (words[at].before >= Break::sentence) break;
      node = lexicon.next(node, words[at].node);
      prefix = lexicon.prefix(node);
      if (prefix.meaning != nullptr) term = {prefix.meaning, first, at + 1, gap};
    }
    first = term.last;
    if (term.meaning != nullptr) {
      document.terms.push_back(term);
      all |= term.meaning->cues;
      gap = 0;
    } else if (word.kind == TokenKind::syllable) {
      // Particles and endings attach to the word before them, and are no word of their own.
      gap += term.first == 0 || words[term.first - 1].end != word.begin ? 1 : 0;
    } else if (word.kind == TokenKind::word) {
      if (word.before == Break::none && !document.terms.empty() &&
          document.terms.back().last == term.first) {
        document.terms.back().qualifies_unknown = true;
      }
      ++gap;
    }
  }
  document.cues = all;
}

}  // namespace clotscan::nlp
