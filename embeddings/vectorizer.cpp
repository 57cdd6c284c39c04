#include "embeddings/vectorizer.h"

#include <algorithm>
#include <stdexcept>

#include "corpora/archive.h"
#include "corpora/parallel.h"

namespace clotscan::embeddings {
namespace {

// The rows that `row_of(index, scratch)` gives, in order.
Matrix collect(const Vectorizer& vectors, std::size_t count, std::size_t threads,
               const auto& row_of) {
  constexpr std::size_t block_rows = 128;
  Matrix all = vectors.empty_matrix();
  std::vector<Matrix> blocks((count + block_rows - 1) / block_rows, all);
  std::vector<Vectorizer::Scratch> scratches(std::max<std::size_t>(threads, 1));
  parallel_for(blocks.size(), threads, [&](std::size_t block, std::size_t worker) {
    Matrix rows = vectors.empty_matrix();
    for (std::size_t i = block * block_rows; i < std::min(count, (block + 1) * block_rows); ++i) {
      rows.append(row_of(i, scratches[worker]));
    }
    blocks[block] = std::move(rows);
  });
  for (Matrix& block : blocks) {
    for (std::size_t i = 0; i < block.rows(); ++i) all.append(block.row(i));
    block = vectors.empty_matrix();
  }
  return all;
}

}  // namespace

Matrix Vectorizer::empty_matrix() const {
  return is_sparse() ? Matrix::sparse(columns()) : Matrix::dense(columns());
}

Row Vectorizer::transform(std::string_view text, Scratch& scratch) const {
  scratch.text.assign(text);
  return transform(scratch.text, scratch);
}

Row Vectorizer::transform(const nlp::TokenizedText& text, Scratch& scratch) const {
  return transform_words(scratch.splitter.split(text, preprocessing_), scratch);
}

Matrix Vectorizer::transform(std::span<const std::string_view> texts, std::size_t threads) const {
  return collect(*this, texts.size(), threads,
                 [&](std::size_t i, Scratch& scratch) { return transform(texts[i], scratch); });
}

Matrix Vectorizer::transform(const Corpus& corpus, std::span<const std::size_t> texts,
                             std::size_t threads) const {
  if (corpus.preprocessing() != preprocessing_) {
    throw std::invalid_argument("the corpus and the vectors differ in their preprocessing");
  }
  return collect(*this, texts.size(), threads, [&](std::size_t i, Scratch& scratch) {
    return transform_words(corpus.words(texts[i]), scratch);
  });
}

void Vectorizer::save(ArchiveWriter& out) const {
  out.choice(kind_);
  out.flag(preprocessing_.lowercase);
  out.flag(preprocessing_.lemmatise);
  out.flag(preprocessing_.stem);
  out.numbers<Word>(vocabulary_.terms());
  save_weights(out);
}

}  // namespace clotscan::embeddings
