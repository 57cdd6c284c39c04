// Turns tokens into the words that vectors are made of.
#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <vector>

#include "nlp/text/tokenizer.h"

namespace clotscan::embeddings {

// A hash of the word's spelling. Model files hold these, and no spellings.
using Word = std::uint64_t;

struct Preprocessing {
  bool lowercase = true;
  bool lemmatise = false;  // "thrombi" becomes "thrombus". A word that changes is in lower case.
  bool stem = false;       // Porter's stemmer, after lemmatising. Stems are in lower case.

  bool operator==(const Preprocessing&) const = default;
};

class BaseForms;

// Punctuation is dropped, but for "(+)" and "(-)". A number of three digits or more, with any
// marks between them, becomes "<number>". Korean becomes overlapping pairs of syllables, whatever
// its spacing. A splitter is for one thread, and remembers the stems that it has worked out.
class WordSplitter {
 public:
  WordSplitter();
  WordSplitter(WordSplitter&&) noexcept;
  WordSplitter& operator=(WordSplitter&&) noexcept;
  ~WordSplitter();

  // Valid until the next call.
  std::span<const Word> split(const nlp::TokenizedText& text, Preprocessing preprocessing);
  // The spellings of the words that split() gives. Slow.
  std::vector<std::string> spell(const nlp::TokenizedText& text, Preprocessing preprocessing);

 private:
  BaseForms* base_forms(Preprocessing preprocessing);

  std::vector<Word> words_;
  std::unique_ptr<BaseForms> base_forms_;
};

}  // namespace clotscan::embeddings
