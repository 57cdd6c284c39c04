// The files of a tiny checkpoint, which PyTorch and transformers wrote.
#pragma once

#include <string>
#include <string_view>

#include "tests/support/files.h"

namespace clotscan::test {

inline std::string tiny_file(std::string_view name) {
  return read_file(source_path("tests/models/neural/checkpoint/data") / name);
}

// Throws if `text` does not hold `old`.
inline std::string replaced(std::string text, std::string_view old, std::string_view with) {
  return text.replace(text.find(old), old.size(), with);
}

}  // namespace clotscan::test
