// How far a cue reaches: which of a sentence's cues govern one of its mentions.
#pragma once

#include "nlp/grammar/document.h"

namespace clotscan::nlp {

struct Governors {
  CueSet cues;
  Acuity acuity = Acuity::unspecified;
  Change change = Change::none;

  // The nearest word of change decides, unless another says that the clot is gone.
  void take(const Term& term) {
    cues |= term.meaning->cues;
    acuity = combine(acuity, term.meaning->acuity);
    if (change == Change::none || term.meaning->change == Change::resolved) {
      change = term.meaning->change;
    }
  }
};

// Cues before the mention: "no evidence of", "history of", "possible", "acute".
Governors governors_before(Terms terms, std::size_t mention);

// Cues after it: "is not seen", "cannot be excluded", "has resolved", "없음".
Governors governors_after(Terms terms, std::size_t mention);

}  // namespace clotscan::nlp
