// The learners and query strategies, by name. Every strategy works with every learner.
#pragma once

#include <array>
#include <cstdint>
#include <string_view>

#include "models/trained/training.h"

namespace clotscan::active {

enum class StrategyKind : std::uint8_t {
  automatic,
  random,
  least_confidence,
  margin,
  entropy,
  length_words,
  word_similarity,
  tfidf_similarity,
  similarity_least_confidence,
  similarity_margin,
  similarity_entropy,
};

// In the order of StrategyKind. In both lists the first is the default.
inline constexpr auto strategy_names = std::to_array<std::string_view>(
    {"auto", "random", "least-confidence", "margin", "entropy", "length-words", "word-similarity",
     "tfidf-similarity", "similarity-least-confidence", "similarity-margin", "similarity-entropy"});
// Those that the labelling app offers: hybrid, and the four of the study.
inline constexpr auto learner_names =
    std::to_array<std::string_view>({"hybrid", "rf", "svm", "sgd", "gbm"});

constexpr std::string_view name(StrategyKind kind) {
  return strategy_names[static_cast<std::size_t>(kind)];
}

// An unknown name is a UsageError that lists the known ones, here and below.
StrategyKind parse_strategy(std::string_view name);

// One of learner_names with its default settings. `vectors` is one of
// embeddings::vector_kind_names, or empty for TF-IDF. The one invalid combination is `hybrid` with
// any vectors, as it makes its own.
models::TrainingOptions parse_learner(std::string_view learner, std::string_view vectors = {});

}  // namespace clotscan::active
