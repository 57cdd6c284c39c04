// Sorts bytes into classes, 64 at a time, with the widest vectors that the processor has.
#pragma once

#include <cstdint>
#include <span>

namespace clotscan::nlp {

// Bit i of each mask describes byte i of a 64-byte block.
struct ByteClasses {
  std::uint64_t lower = 0;
  std::uint64_t upper = 0;
  std::uint64_t digit = 0;
  std::uint64_t blank = 0;         // Space or tab.
  std::uint64_t continuation = 0;  // Of a UTF-8 sequence.
};

// Reads 64 bytes for each block, and writes them to `lowered` with ASCII capitals in lower case.
void classify_bytes(const char* bytes, char* lowered, std::span<ByteClasses> blocks);

}  // namespace clotscan::nlp
