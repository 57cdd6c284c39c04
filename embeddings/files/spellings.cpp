#include "embeddings/files/spellings.h"

#include <fmt/ranges.h>

namespace clotscan::embeddings {

std::vector<std::string> spell_terms(const Vocabulary& vocabulary, Preprocessing preprocessing,
                                     std::span<const std::string_view> texts) {
  std::vector<std::string> terms(vocabulary.size());
  std::size_t unspelled = terms.size();
  nlp::TokenizedText text;
  WordSplitter splitter;
  for (std::size_t i = 0; i < texts.size() && unspelled > 0; ++i) {
    text.assign(texts[i]);
    const std::span<const Word> words = splitter.split(text, preprocessing);
    std::vector<std::string> spellings;
    vocabulary.find_runs(
        words, longest_ngram, [&](std::uint32_t term, std::size_t start, std::size_t length) {
          if (!terms[term].empty()) return;
          if (spellings.empty()) spellings = splitter.spell(text, preprocessing);
          terms[term] = fmt::to_string(fmt::join(std::span(spellings).subspan(start, length), " "));
          --unspelled;
        });
  }
  for (std::size_t term = 0; term < terms.size(); ++term) {
    if (terms[term].empty()) terms[term] = fmt::format("#{:016x}", vocabulary.terms()[term]);
  }
  return terms;
}

}  // namespace clotscan::embeddings
