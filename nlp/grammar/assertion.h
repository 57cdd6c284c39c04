// What a sentence says of one thing that it mentions: whether it is there, now, and how surely.
#pragma once

#include "nlp/grammar/document.h"

namespace clotscan::nlp {

struct Assertion {
  Certainty certainty = Certainty::definite;
  Acuity acuity = Acuity::unspecified;
  Change change = Change::none;
  bool current = true;      // Not history, another study's result or a hypothesis.
  bool known = false;       // It may come from the request, and not from the images.
  bool queried = false;     // "R/O", "?": in a request it is only the question.
  bool in_passing = false;  // "The source of the embolus": named, but not as a finding.
  bool qualified = false;   // "No new", "no other": a denial that leaves room for some thrombus.
  bool explained = false;   // The sentence gives it a cause that is not thrombus.
  bool bland = false;       // Expressly not tumour.

  [[nodiscard]] bool holds(Certainty least) const { return current && certainty >= least; }
};

Assertion assess(Terms terms, std::size_t mention, const Sentence& sentence);

}  // namespace clotscan::nlp
