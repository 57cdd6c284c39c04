// A flat table from 64-bit hashes to small values, made for lookups that mostly miss.
#pragma once

#include <cstdint>
#include <utility>
#include <vector>

namespace clotscan::nlp {

// Keys are already hashes, so equal keys are taken to be equal things, and 0 is never one.
template <typename Value>
class HashIndex {
 public:
  // A default Value when the key is absent.
  [[nodiscard]] const Value& find(std::uint64_t key) const { return slots_[position(key)].value; }

  Value& operator[](std::uint64_t key) {
    if (3 * (count_ + 1) > slots_.size()) grow();
    Slot& slot = slots_[position(key)];
    count_ += slot.key == 0 ? 1 : 0;
    slot.key = key;
    return slot.value;
  }

 private:
  struct Slot {
    std::uint64_t key = 0;
    Value value{};
  };

  [[nodiscard]] std::size_t position(std::uint64_t key) const {
    std::size_t at = (key >> 32) & (slots_.size() - 1);
    // One branch, nearly always right, where two would each be wrong half the time.
    while ((slots_[at].key != key) & (slots_[at].key != 0)) at = (at + 1) & (slots_.size() - 1);
    return at;
  }

  void grow() {
    for (const Slot& slot : std::exchange(slots_, std::vector<Slot>(4 * slots_.size()))) {
      if (slot.key != 0) slots_[position(slot.key)] = slot;
    }
  }

  std::vector<Slot> slots_ = std::vector<Slot>(512);
  std::size_t count_ = 0;
};

}  // namespace clotscan::nlp
