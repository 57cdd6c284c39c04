// Reads one text with the built-in lexicons.
#pragma once

#include "nlp/reader.h"

namespace clotscan::nlp {

inline Reading read_text(std::string_view text) {
  static const Reader reader;
  Reader::Scratch scratch;
  return reader.read(text, scratch);
}

}  // namespace clotscan::nlp
