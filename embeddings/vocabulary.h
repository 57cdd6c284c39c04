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
  std::uint32_t add(Word term) {
    const std::uint32_t index = find(term);
    return index == absent ? append(term) : index;
  }
  // Appends the index of each word that has one.
  void find_all(std::span<const Word> words, std::vector<std::uint32_t>& indices) const;
  // Calls `found(index, start, length)` for each run of up to `longest` words that is a term.
  // A longer run's term is join(term of all but its last word, last word).
  void find_runs(std::span<const Word> words, std::size_t longest, const auto& found) const {
    for (std::size_t start = 0; start < words.size(); ++start) {
      Word term = words[start];
      for (std::size_t length = 1;; term = join(term, words[start + length++])) {
        const std::uint32_t index = find(term);
        if (index == absent) break;
        found(index, start, length);
        if (length >= longest || start + length == words.size()) break;
      }
    }
  }

 private:
  struct Slot {
    Word term = 0;
    std::uint32_t index = absent;
  };

  std::uint32_t append(Word term);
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
