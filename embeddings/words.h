// Turns tokens into the words that vectors are made of.
#pragma once

#include <bit>
#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "corpora/archive.h"
#include "nlp/text/tokenizer.h"

namespace clotscan::embeddings {

// A hash of the word's spelling. Model files hold these, and no spellings.
using Word = std::uint64_t;

// One hash for two things in this order. Model files depend on it: it must not change.
constexpr Word join(Word first, Word second) {
  const Word mixed = (std::rotl(first, 29) + second + 1) * 0x9E3779B97F4A7C15;
  return mixed ^ (mixed >> 32);
}

constexpr Word join(std::span<const Word> words) {
  Word all = 0;
  for (const Word word : words) all = join(all, word);
  return all;
}

// What every long number is spelled as.
inline constexpr std::string_view any_number = "<number>";

// The marks that end a clause. Nets read each as a word, since a "no" seldom reaches past one.
inline constexpr std::string_view clause_marks = ".,;:?";
enum class Marks : std::uint8_t { dropped, kept };

struct Preprocessing {
  bool lowercase = true;
  bool lemmatise = false;  // "thrombi" becomes "thrombus". A word that changes is in lower case.
  bool stem = false;       // Porter's stemmer, after lemmatising. Stems are in lower case.

  static Preprocessing load(ArchiveReader& in) { return {in.flag(), in.flag(), in.flag()}; }
  void save(ArchiveWriter& out) const {
    for (const bool step : {lowercase, lemmatise, stem}) out.flag(step);
  }

  bool operator==(const Preprocessing&) const = default;
};

class BaseForms;

// Punctuation is dropped, but for "(+)" and "(-)". A number of three digits or more, with any
// marks between them, becomes any_number. Korean becomes overlapping pairs of syllables, whatever
// its spacing. A splitter is for one thread, and remembers the stems that it has worked out.
class WordSplitter {
 public:
  WordSplitter();
  WordSplitter(WordSplitter&&) noexcept;
  WordSplitter& operator=(WordSplitter&&) noexcept;
  ~WordSplitter();

  // Valid until the next call.
  std::span<const Word> split(const nlp::TokenizedText& text, Preprocessing preprocessing,
                              Marks marks = Marks::dropped);
  // The spellings of the words that split() gives. Slow.
  std::vector<std::string> spell(const nlp::TokenizedText& text, Preprocessing preprocessing,
                                 Marks marks = Marks::dropped);

 private:
  BaseForms* base_forms(Preprocessing preprocessing);

  std::vector<Word> words_;
  std::unique_ptr<BaseForms> base_forms_;
};

}  // namespace clotscan::embeddings
