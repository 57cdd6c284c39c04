// A report as the grammar sees it: words, the lexicon's phrases among them, and sentences.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "nlp/lexicon/lexicon.h"
#include "nlp/text/tokenizer.h"

namespace clotscan::nlp {

// What separates a word from the one before it, weakest first.
enum class Break : std::uint8_t { none, cell, sentence, line, paragraph };

// A token, less the hyphens, full stops and line breaks that `before` stands for.
struct Word {
  std::uint32_t begin;  // In the normalised text.
  std::uint32_t end;
  Lexicon::Node node;
  std::uint8_t classes;  // WordClass bits.
  TokenKind kind;
  Break before;
  std::uint8_t ordinal;  // Counts real words, and not numbers, marks or Korean endings. It wraps.
};

// A phrase of the lexicon, found in the report.
struct Term {
  const Meaning* meaning;
  std::uint32_t first;  // Words [first, last).
  std::uint32_t last;
  std::uint32_t gap;  // How many words that mean nothing to the lexicon lie just before it.
  bool qualifies_unknown = false;  // Such a word follows directly: "popliteal fossa".

  [[nodiscard]] bool is(CueSet cues) const { return meaning->cues.has(cues); }
};

// "Vessel" and "branch" are said of arteries too.
inline bool says_vein(const Term& term) {
  return term.is(Cue::vein_noun) && !term.is(Cue::artery_noun);
}

using Terms = std::span<const Term>;

inline CueSet cues_of(Terms terms) {
  CueSet all;
  for (const Term& term : terms) all |= term.meaning->cues;
  return all;
}

struct Sentence {
  CueSet cues;  // Of all its terms.
  std::uint32_t first_word = 0;
  std::uint32_t last_word = 0;
  std::uint32_t first_term = 0;
  std::uint32_t last_term = 0;
  Break before = Break::paragraph;
  Section section = Section::findings;
  // It stands where an unheaded indication or boilerplate would, so the rest of the report
  // outweighs it.
  bool aside = false;
};

struct Document {
  TokenizedText source;
  std::vector<Lexicon::Node> token_nodes;  // One for each token.
  std::vector<Word> words;
  std::vector<std::uint32_t> sentence_ends;  // As indices of words.
  bool has_cells = false;
  bool unpunctuated = false;  // Raw dictation, or text that was stripped of its marks.
  std::vector<Term> terms;
  std::vector<Sentence> sentences;
  CueSet cues;  // Of all its terms.

  [[nodiscard]] std::string_view text() const { return source.text().view(); }
  [[nodiscard]] Terms terms_of(const Sentence& sentence) const {
    return Terms(terms).subspan(sentence.first_term, sentence.last_term - sentence.first_term);
  }
  [[nodiscard]] std::string_view spelling(std::uint32_t word) const {
    return text().substr(words[word].begin, words[word].end - words[word].begin);
  }
  // The cues that can name a field or column of compressibility.
  [[nodiscard]] CueSet compress_field() const {
    return cues.has({Cue::vte_exam, Cue::thrombus}) ? CueSet{Cue::compressible, Cue::compression}
                                                    : Cue::compressible;
  }
  // Whether the term is a heading with nothing to set it off. Shorter ones are everyday words.
  [[nodiscard]] bool is_bare_heading(const Term& term) const {
    return unpunctuated && !term.is(Cue::exam) && spelling(term.last - 1).size() > 6;
  }
  // Of words [first, last), in the text as it was given.
  [[nodiscard]] Span span(std::uint32_t first, std::uint32_t last) const {
    return source.text().original(words[first].begin, words[last - 1].end);
  }
  [[nodiscard]] Span span(const Sentence& sentence) const {
    const std::uint32_t end = words[sentence.last_word - 1].end;
    const bool has_stop = end < text().size() && text()[end] == '.';
    return source.text().original(words[sentence.first_word].begin, end + (has_stop ? 1 : 0));
  }
};

// Cues that the grammar treats alike.
namespace cues {
inline constexpr CueSet mention{Cue::thrombus, Cue::embolus,    Cue::sign,
                                Cue::web,      Cue::look_alike, Cue::lung_term};
inline constexpr CueSet named_vessel{Cue::vessel, Cue::vessel_adjective, Cue::organ_adjective};
inline constexpr CueSet site{named_vessel, Cue::region, Cue::vein_noun, Cue::artery_noun,
                             Cue::elsewhere};
inline constexpr CueSet negation{Cue::no, Cue::not_verb};
inline constexpr CueSet conjunction{Cue::comma, Cue::and_word, Cue::or_word};
inline constexpr CueSet separator{Cue::comma, Cue::and_word, Cue::with};
inline constexpr CueSet clause_end{Cue::turn, Cue::except, Cue::arrow};
inline constexpr CueSet predicate{Cue::verb, Cue::shows, Cue::present};
// What may stand before a noun without starting anything new.
inline constexpr CueSet modifier{Cue::side,    Cue::acuity, Cue::change, Cue::qualifier,
                                 Cue::article, Cue::bland,  Cue::saddle, Cue::partly,
                                 Cue::earlier, Cue::known,  Cue::ignore, Cue::catheter};
}  // namespace cues

}  // namespace clotscan::nlp
