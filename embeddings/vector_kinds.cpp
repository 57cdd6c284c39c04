// Fits and loads each kind of vectors.
#include <fmt/ranges.h>

#include <algorithm>

#include "corpora/archive.h"
#include "embeddings/doc_vectors.h"
#include "embeddings/term_vectors.h"
#include "embeddings/training/glove.h"
#include "embeddings/word_vectors.h"

namespace clotscan::embeddings {
namespace {

void check_limits(const VectorOptions& options) {
  const auto check = [](std::string_view what, std::size_t value, std::size_t most) {
    if (value < 1 || value > most) throw UsageError("{} must be from 1 to {}", what, most);
  };
  check("the n-gram length", options.ngrams, longest_ngram);
  check("dimensions", options.dimensions, most_dimensions);
  check("the window", options.window, widest_window);
  check("negatives", options.negatives, most_negatives);
  check("epochs", options.epochs.value_or(1), most_epochs);
}

// The customary five passes suit millions of words, and leave a site's few thousand reports
// half learned.
std::size_t default_epochs(VectorKind kind, std::size_t words) {
  constexpr std::size_t words_to_see = 8'000'000;
  constexpr std::size_t most = 50;
  const std::size_t fewest = kind == VectorKind::word2vec ? 5 : 15;
  return std::clamp(words_to_see / (words + 1), fewest, most);
}

std::unique_ptr<const Vectorizer> fit_dense(const Corpus& corpus,
                                            std::span<const std::size_t> texts,
                                            VectorOptions options) {
  Census census = take_census(corpus, texts, 1, options.min_patients);
  const Passages passages(corpus, texts, census.vocabulary);
  options.epochs = options.epochs.value_or(default_epochs(options.kind, passages.words()));
  if (options.kind == VectorKind::doc2vec) {
    Network network = train_network(passages, census.occurrences, options);
    return std::make_unique<DocVectors>(corpus.preprocessing(), std::move(census),
                                        std::move(network), options);
  }
  WeightTable table = options.kind == VectorKind::glove
                          ? train_glove(passages, census.vocabulary.size(), options)
                          : train_network(passages, census.occurrences, options).inputs;
  return std::make_unique<WordVectors>(options.kind, corpus.preprocessing(),
                                       std::move(census.vocabulary), std::move(table));
}

}  // namespace

VectorKind parse_vector_kind(std::string_view name) {
  const auto* const found = std::ranges::find(vector_kind_names, name);
  if (found == vector_kind_names.end()) {
    throw UsageError("no vectors are called {}; choose from {}", name,
                     fmt::join(vector_kind_names, ", "));
  }
  return static_cast<VectorKind>(found - vector_kind_names.begin());
}

std::unique_ptr<const Vectorizer> fit_vectorizer(const Corpus& corpus,
                                                 std::span<const std::size_t> texts,
                                                 const VectorOptions& options) {
  check_limits(options);
  if (!is_sparse(options.kind)) return fit_dense(corpus, texts, options);
  return std::make_unique<TermVectors>(
      corpus.preprocessing(), take_census(corpus, texts, options.ngrams, options.min_patients),
      texts.size(), options);
}

std::unique_ptr<const Vectorizer> load_vectorizer(ArchiveReader& in) {
  const VectorKind kind = in.choice(VectorKind::glove);
  const Preprocessing preprocessing = Preprocessing::load(in);
  Vocabulary terms(in.numbers<Word>());
  if (is_sparse(kind))
    return std::make_unique<TermVectors>(kind, preprocessing, std::move(terms), in);
  if (kind == VectorKind::doc2vec)
    return std::make_unique<DocVectors>(preprocessing, std::move(terms), in);
  WeightTable table = WeightTable::load(in, terms.size());
  return std::make_unique<WordVectors>(kind, preprocessing, std::move(terms), std::move(table));
}

}  // namespace clotscan::embeddings
