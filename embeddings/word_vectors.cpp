#include "embeddings/word_vectors.h"

#include "embeddings/row_kernels.h"

namespace clotscan::embeddings {

Row WordVectors::transform_words(std::span<const Word> words, Scratch& scratch) const {
  scratch.columns.clear();
  vocabulary().find_all(words, scratch.columns);
  scratch.values.assign(table_.stride(), 0);
  if (!scratch.columns.empty()) mean_of_rows(table_, scratch.columns, scratch.values.data());
  return {.values = std::span(scratch.values).first(columns())};
}

}  // namespace clotscan::embeddings
