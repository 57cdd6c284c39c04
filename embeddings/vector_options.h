// The kinds of vectors, and the settings that fit them.
#pragma once

#include <array>
#include <cstdint>
#include <functional>
#include <optional>
#include <string_view>

namespace clotscan::embeddings {

// Model files hold these numbers.
enum class VectorKind : std::uint8_t { tf, tfidf, word2vec, doc2vec, glove };

inline constexpr std::array<std::string_view, 5> vector_kind_names{"tf", "tfidf", "word2vec",
                                                                   "doc2vec", "glove"};

constexpr std::string_view name(VectorKind kind) {
  return vector_kind_names[static_cast<std::size_t>(kind)];
}
constexpr bool is_sparse(VectorKind kind) { return kind <= VectorKind::tfidf; }
// Any other name is a UsageError.
VectorKind parse_vector_kind(std::string_view name);

// Past these, fitting is a UsageError.
inline constexpr std::size_t longest_ngram = 5;
inline constexpr std::size_t most_dimensions = 2048;
inline constexpr std::size_t widest_window = 100;
inline constexpr std::size_t most_negatives = 100;
inline constexpr std::size_t most_epochs = 1000;

struct VectorOptions {
  VectorKind kind = VectorKind::tfidf;
  // A word or n-gram is kept only if this many patients' reports have it, equal texts counting
  // once. Too few reports leave the vocabulary empty; the rule is never eased for them.
  std::size_t min_patients = 3;

  // TF and TF-IDF.
  std::size_t ngrams = 1;     // The longest run of words that is a term.
  bool sublinear_tf = false;  // TF-IDF takes 1 + ln(count) for the count.

  // Word2Vec, Doc2Vec and GloVe.
  std::size_t dimensions = 100;
  std::size_t window = 5;             // Words on each side.
  std::optional<std::size_t> epochs;  // Unset: more for a small corpus than for a large one.

  // Word2Vec and Doc2Vec. `averaged_context` picks CBOW and PV-DM over skip-gram and PV-DBOW.
  bool averaged_context = false;
  std::size_t negatives = 5;
  double subsample = 1e-3;  // Words above about this share of the text are thinned. 0: none.

  // The same seed and thread count fit the same vectors.
  std::uint64_t seed = 1;
  std::size_t threads = 1;
  // Called now and then, one call at a time, with the work done and the work in all.
  std::function<void(std::uint64_t done, std::uint64_t total)> on_progress;
};

}  // namespace clotscan::embeddings
