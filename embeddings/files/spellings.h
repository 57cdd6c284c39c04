// Finds out how a vocabulary's terms are spelled, from texts that have them.
#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "embeddings/vectorizer.h"

namespace clotscan::embeddings {

// One for each term; an n-gram's words are parted by spaces. A term that none of the texts has is
// spelled as "#" and its hash.
std::vector<std::string> spell_terms(const Vocabulary& vocabulary, Preprocessing preprocessing,
                                     std::span<const std::string_view> texts);

inline std::vector<std::string> spell_terms(const Vectorizer& vectors,
                                            std::span<const std::string_view> texts) {
  return spell_terms(vectors.vocabulary(), vectors.preprocessing(), texts);
}

inline bool is_spelled(std::string_view term) { return !term.starts_with('#'); }

}  // namespace clotscan::embeddings
