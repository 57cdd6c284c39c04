// Cuts a report into the pieces that an explanation leaves out: sentences, and their words.
#pragma once

#include <cstddef>
#include <string_view>
#include <vector>

#include "nlp/reading.h"

namespace clotscan::models {

// A sentence with any heading before it or, in a long report, a few sentences.
struct Passage {
  nlp::Span span;
  std::vector<nlp::Span> words;  // At least one.
  bool has_finding = false;
};

// In order, and at most `most` of them. A sentence in which the reader found something stays whole.
std::vector<Passage> split_into_passages(std::string_view text, const nlp::Reading& reading,
                                         std::size_t most);

}  // namespace clotscan::models
