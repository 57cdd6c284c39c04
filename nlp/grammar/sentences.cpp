#include "nlp/grammar/sentences.h"

#include "nlp/grammar/compounds.h"
#include "nlp/text/characters.h"

namespace clotscan::nlp {
namespace {

// Scope is searched within a sentence, so a bound on its terms keeps the whole linear. Real
// sentences stay far below the first; one that passes it ends at its next comma.
constexpr std::size_t long_sentence = 150;
constexpr std::size_t longest_sentence = 250;

// Starts a sentence at a heading whose line break was lost, and within an endless one.
void add_missing_breaks(Document& document) {
  const Terms terms = document.terms;
  std::size_t count = 0;
  std::uint32_t word = 0;
  for (std::size_t at = 0; at < terms.size(); ++at) {
    for (; word <= terms[at].first; ++word) {
      if (document.words[word].before >= Break::sentence) count = 0;
    }
    Word& first = document.words[terms[at].first];
    const bool heading = terms[at].is(Cue::heading) && at + 1 < terms.size() && count > 1 &&
                         document.text()[document.words[terms[at + 1].first].begin] == ':' &&
                         terms[at + 1].first == terms[at].last &&
                         is_upper(document.text()[first.begin]);
    if (heading || count >= longest_sentence ||
        (count >= long_sentence && terms[at - 1].is(Cue::comma))) {
      first.before = Break::sentence;
      count = 0;
    }
    ++count;
  }
}

}  // namespace

void find_sentences(Document& document) {
  add_missing_breaks(document);
  document.sentences.clear();
  std::vector<Term>& terms = document.terms;
  const auto word_count = static_cast<std::uint32_t>(document.words.size());
  std::size_t read = 0;
  std::uint32_t kept = 0;
  for (std::uint32_t word = 0; word < word_count;) {
    Sentence sentence{
        .first_word = word, .first_term = kept, .before = document.words[word].before};
    ++word;
    while (word < word_count && document.words[word].before < Break::sentence) ++word;
    sentence.last_word = word;

    std::size_t count = 0;
    for (; read < terms.size() && terms[read].first < word; ++read, ++count) {
      terms[kept + count] = terms[read];
      sentence.cues |= terms[read].meaning->cues;
    }
    kept += join_compounds(std::span(terms).subspan(kept, count), document.words, sentence);
    sentence.last_term = kept;
    document.sentences.push_back(sentence);
  }
  terms.resize(kept);
}

}  // namespace clotscan::nlp
