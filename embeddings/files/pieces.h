// Writes a file of many small entries in a few large pieces.
#pragma once

#include <span>
#include <string>
#include <string_view>

#include "corpora/output_file.h"

namespace clotscan::embeddings {

inline void append_bytes(std::string& out, std::span<const float> values) {
  out.append(reinterpret_cast<const char*>(values.data()), values.size_bytes());
}

// Writes `head`, then what `append(index, out)` adds to `out` for each index below `count`.
void write_entries(OutputFile& file, std::string head, std::size_t count, const auto& append) {
  constexpr std::size_t piece_bytes = 1 << 18;
  for (std::size_t index = 0; index < count; ++index) {
    append(index, head);
    if (head.size() < piece_bytes) continue;
    file.write(head);
    head.clear();
  }
  file.write(head);
}

}  // namespace clotscan::embeddings
