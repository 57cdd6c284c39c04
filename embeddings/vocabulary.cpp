#include "embeddings/vocabulary.h"

namespace clotscan::embeddings {

Vocabulary::Vocabulary(std::span<const Word> terms) {
  for (const Word term : terms) add(term);
}

std::uint32_t Vocabulary::append(Word term) {
  const auto index = static_cast<std::uint32_t>(terms_.size());
  terms_.push_back(term);
  slots_[slot_of(term)] = {term, index};
  // With most slots empty, the first one tried is nearly always the last.
  if (4 * terms_.size() > slots_.size()) {
    slots_.assign(2 * slots_.size(), {});
    for (std::uint32_t i = 0; i <= index; ++i) slots_[slot_of(terms_[i])] = {terms_[i], i};
  }
  return index;
}

void Vocabulary::find_all(std::span<const Word> words, std::vector<std::uint32_t>& indices) const {
  for (const Word word : words) {
    if (const std::uint32_t index = find(word); index != absent) indices.push_back(index);
  }
}

}  // namespace clotscan::embeddings
