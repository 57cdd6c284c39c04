// The words or n-grams that vectors know, each with an index.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "embeddings/words.h"

namespace clotscan::embeddings {

class Vocabulary {
 public:
  static constexpr std::uint32_t absent = ~std::uint32_t{0};

  Vocabulary() = default;
  explicit Vocabulary(std::span<const Word> terms);

  [[nodiscard]] std::size_t size() const { return terms_.size(); }
  [[nodiscard]] std::span<const Word> terms() const { return terms_; }

  [[nodiscard]] std::uint32_t find(Word term) const { return slots_[slot_of(term)].index; }
  // The term's index, which is the next free one if the term is new.
  std::uint32_t add(Word term);

 private:
  struct Slot {
    Word term = 0;
    std::uint32_t index = absent;
  };

  [[nodiscard]] std::size_t slot_of(Word term) const {
    const std::size_t mask = slots_.size() - 1;
    std::size_t at = (term >> 24) & mask;
    while (slots_[at].term != term && slots_[at].index != absent) at = (at + 1) & mask;
    return at;
  }

  std::vector<Word> terms_;
  std::vector<Slot> slots_ = std::vector<Slot>(64);
};

}  // namespace clotscan::embeddings
