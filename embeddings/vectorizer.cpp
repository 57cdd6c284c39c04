#include "embeddings/vectorizer.h"

#include <algorithm>
#include <stdexcept>
#include <utility>

#include "corpora/archive.h"
#include "corpora/batch_pipeline.h"

namespace clotscan::embeddings {
namespace {

// The rows that `row_of(index, scratch)` gives, in order.
Matrix collect(const Vectorizer& vectors, std::size_t count, std::size_t threads,
               const auto& row_of) {
  constexpr std::size_t block_rows = 128;
  constexpr std::size_t most_reserved = 1 << 28;
  struct alignas(64) Block {
    std::size_t first;
    Matrix rows;
  };
  const std::size_t blocks = (count + block_rows - 1) / block_rows;
  threads = std::max<std::size_t>(std::min(threads, blocks), 1);
  Matrix all = vectors.empty_matrix();
  std::vector<Vectorizer::Scratch> scratches(threads);
  std::size_t next = 0;
  run_pipeline(
      threads, Block{0, all},
      [&](Block& block) {
        block.first = std::exchange(next, next + block_rows);
        return block.first < count;
      },
      [&](Block& block, std::size_t worker) {
        block.rows.clear();
        for (std::size_t i = block.first; i < std::min(count, block.first + block_rows); ++i) {
          block.rows.append(row_of(i, scratches[worker]));
        }
      },
      [&](const Block& block) {
        // Growing step by step would take longer than making the rows. Room that is never written
        // takes no memory, so the guess is generous.
        if (block.first == 0) {
          all.reserve(std::min(2 * blocks * block.rows.values().size(), most_reserved));
        }
        for (std::size_t i = 0; i < block.rows.rows(); ++i) all.append(block.rows.row(i));
      });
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
  preprocessing_.save(out);
  out.numbers<Word>(vocabulary_.terms());
  save_weights(out);
}

}  // namespace clotscan::embeddings
