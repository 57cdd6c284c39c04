#include "embeddings/term_vectors.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <utility>

#include "corpora/archive.h"

namespace clotscan::embeddings {

TermVectors::TermVectors(Preprocessing preprocessing, Census census, std::size_t texts,
                         const VectorOptions& options)
    : Vectorizer(options.kind, preprocessing, std::move(census.vocabulary)),
      ngrams_(options.ngrams),
      sublinear_(options.sublinear_tf) {
  if (kind() == VectorKind::tf) return;
  for (const std::uint32_t with_term : census.texts) {
    idf_.push_back(
        static_cast<float>(1 + std::log(static_cast<double>(1 + texts) / (1 + with_term))));
  }
}

TermVectors::TermVectors(VectorKind kind, Preprocessing preprocessing, Vocabulary terms,
                         ArchiveReader& in)
    : Vectorizer(kind, preprocessing, std::move(terms)),
      ngrams_(in.number<std::uint32_t>()),
      sublinear_(in.flag()),
      idf_(in.numbers<float>()) {
  in.require(ngrams_ >= 1 && ngrams_ <= longest_ngram, "impossible settings");
  in.require(idf_.size() == (kind == VectorKind::tf ? 0 : columns()), "terms without weights");
}

void TermVectors::save_weights(ArchiveWriter& out) const {
  out.number<std::uint32_t>(ngrams_);
  out.flag(sublinear_);
  out.numbers<float>(idf_);
}

Row TermVectors::transform_words(std::span<const Word> words, Scratch& scratch) const {
  // A bit for each column gives the columns back in order, sooner than sorting would.
  const std::size_t blocks = (columns() + 63) / 64;
  if (scratch.present.size() < blocks) {
    scratch.present.resize(blocks);
    scratch.counts.resize(64 * blocks);
  }
  std::uint32_t* const counts = scratch.counts.data();
  std::uint64_t* const present = scratch.present.data();
  vocabulary().find_runs(words, ngrams_, [=](std::uint32_t column, std::size_t, std::size_t) {
    ++counts[column];
    present[column / 64] |= 1ULL << (column % 64);
  });

  const std::size_t most = std::min(words.size() * ngrams_, columns());
  scratch.columns.resize(most);
  scratch.values.resize(most);
  std::size_t size = 0;
  for (std::size_t block = 0; block < blocks; ++block) {
    for (auto bits = std::exchange(present[block], 0); bits != 0; bits &= bits - 1) {
      const auto column = static_cast<std::uint32_t>((64 * block) + std::countr_zero(bits));
      scratch.columns[size] = column;
      scratch.values[size++] = static_cast<float>(std::exchange(counts[column], 0));
    }
  }
  const auto values = std::span(scratch.values).first(size);
  if (kind() == VectorKind::tfidf) weigh(values, scratch.columns);
  return {values, std::span(scratch.columns).first(size)};
}

void TermVectors::weigh(std::span<float> counts, std::span<const std::uint32_t> columns) const {
  double squares = 0;
  for (std::size_t i = 0; i < counts.size(); ++i) {
    if (sublinear_ && counts[i] > 1) counts[i] = 1 + std::log(counts[i]);
    counts[i] *= idf_[columns[i]];
    squares += counts[i] * counts[i];
  }
  const auto scale = static_cast<float>(1 / std::sqrt(squares));
  for (float& value : counts) value *= scale;
}

}  // namespace clotscan::embeddings
