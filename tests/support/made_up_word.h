// Words that are in no lexicon and no other report, to stand for names.
#pragma once

#include <cstddef>
#include <string>

namespace clotscan::test {

// A different one for each number.
inline std::string made_up_word(std::size_t number) {
  std::string word = "Zor";
  for (const char digit : std::to_string(number)) word += {"bdfgklmnpv"[digit - '0'], 'u'};
  return word;
}

}  // namespace clotscan::test
