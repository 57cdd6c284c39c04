// Everything that the lexicon says about one phrase, or about one word on its own.
#pragma once

#include <cstdint>
#include <optional>

#include "nlp/lexicon/cue.h"
#include "nlp/reading.h"

namespace clotscan::nlp {

// A phrase that stands under several headings has all of their cues: "RLL" is a side and a region.
struct Meaning {
  CueSet cues;
  std::optional<Vessel> vessel;
  Side side = Side::none;
  Acuity acuity = Acuity::unspecified;
  Change change = Change::none;
  Section section = Section::findings;
};

// What sentence splitting and the language check need to know of a word, as bits.
enum WordClass : std::uint8_t {
  english = 1,
  foreign = 2,
  connective = 4,              // Cannot end a sentence: "of", "the", "acute".
  opener = 8,                  // Begins one, when it has a capital: "There", "No".
  leading_abbreviation = 16,   // More of its phrase follows: "Rt.", "Dr.".
  trailing_abbreviation = 32,  // Often ends a sentence: "v.", "etc.".
  misspelled = 64,             // Is also recognised with one letter wrong.

};

}  // namespace clotscan::nlp
