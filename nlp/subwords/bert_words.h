// Cleans a text and splits it into words as BERT's tokeniser does.
#pragma once

#include <string>
#include <string_view>

namespace clotscan::nlp {

struct BertSpelling {
  bool lower_case = true;
  bool strip_accents = true;  // Which also takes Hangul syllables apart.
  bool split_chinese = true;  // Each ideograph is a word.
};

// The words, in UTF-8, with one or more spaces after each. A punctuation mark is a word. Control
// characters and bytes that are not UTF-8 are dropped.
std::string bert_words(std::string_view text, const BertSpelling& spelling);

}  // namespace clotscan::nlp
