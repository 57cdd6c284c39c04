// Parses lexicon files. docs/lexicons.md describes the format.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "nlp/lexicon/meaning.h"

namespace clotscan::nlp {

// The phrases under one heading, with their alternatives written out.
struct PhraseGroup {
  struct Phrase {
    std::string text;
    int line = 0;
  };

  Meaning meaning;
  std::uint8_t word_classes = 0;  // Set for a list of words, which has no meaning.
  std::vector<Phrase> phrases;
};

// Throws InputError, with `name` and the line, for a wrong entry.
std::vector<PhraseGroup> parse_lexicon(std::string_view name, std::string_view content);

}  // namespace clotscan::nlp
