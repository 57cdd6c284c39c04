// One sentence with its places found and attached, and what the sentences before it left in mind.
#pragma once

#include <vector>

#include "nlp/grammar/assertion.h"
#include "nlp/grammar/attachment.h"
#include "nlp/grammar/discourse.h"
#include "nlp/grammar/statement.h"

namespace clotscan::nlp {

struct ParsedSentence {
  const Document& document;
  const Exam& exam;
  const Discourse& discourse;
  const Sentence& sentence;
  Terms terms;
  std::span<const Site> sites;
  std::span<Attachment> attachments;  // One for each site.

  [[nodiscard]] bool has(CueSet cues) const { return sentence.cues.has(cues); }
  [[nodiscard]] Assertion assess(std::size_t term) const {
    return nlp::assess(terms, term, sentence);
  }

  // The first term with this cue that the sentence holds true, at least as surely as given.
  [[nodiscard]] std::optional<std::size_t> find_affirmed(Cue cue, Certainty least) const {
    for (std::size_t at = 0; has(cue) && at < terms.size(); ++at) {
      if (terms[at].is(cue) && assess(at).holds(least)) return at;
    }
    return std::nullopt;
  }

  // A statement that rests on one term, with no place yet.
  [[nodiscard]] Statement draft(Basis basis, std::size_t term) const {
    return {.finding = {.section = sentence.section,
                        .span = document.span(terms[term].first, terms[term].last),
                        .sentence = document.span(sentence)},
            .basis = basis,
            .aside = sentence.aside};
  }
};

}  // namespace clotscan::nlp
