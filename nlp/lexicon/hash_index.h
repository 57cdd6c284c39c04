// A table from 64-bit hashes to small values, whose lookups have no branch to mispredict.
#pragma once

#include <cstdint>
#include <utility>
#include <vector>

namespace clotscan::nlp {

// Cuckoo hashing: a key is in one of two slots. Keys are hashes already, so equal keys are taken
// to be equal things. The key 0 and the value 0 both stand for nothing.
class HashIndex {
 public:
  [[nodiscard]] std::uint32_t find(std::uint64_t key) const {
    const Slot& a = slots_[first(key)];
    const Slot& b = slots_[second(key)];
    return (a.value & -std::uint32_t{a.key == key}) | (b.value & -std::uint32_t{b.key == key});
  }

  // The key must be new.
  void insert(std::uint64_t key, std::uint32_t value) {
    constexpr int longest_chain = 64;
    Slot homeless{key, value};
    std::size_t at = slots_[first(key)].key == 0 ? first(key) : second(key);
    for (int moves = 0; moves < longest_chain; ++moves) {
      std::swap(homeless, slots_[at]);
      if (homeless.key == 0) return;
      at = at == first(homeless.key) ? second(homeless.key) : first(homeless.key);
    }
    mask_ = 2 * mask_ + 1;
    for (const Slot& slot : std::exchange(slots_, std::vector<Slot>(mask_ + 1))) {
      if (slot.key != 0) insert(slot.key, slot.value);
    }
    insert(homeless.key, homeless.value);
  }

 private:
  struct Slot {
    std::uint64_t key = 0;
    std::uint32_t value = 0;
  };

  [[nodiscard]] std::size_t first(std::uint64_t key) const { return (key >> 40) & mask_; }
  [[nodiscard]] std::size_t second(std::uint64_t key) const { return (key >> 16) & mask_; }

  std::size_t mask_ = (1 << 14) - 1;
  std::vector<Slot> slots_ = std::vector<Slot>(mask_ + 1);
};

}  // namespace clotscan::nlp
