// The parsers that are written here, each as a function of any bytes.
#pragma once

#include <span>
#include <string_view>

namespace clotscan::fuzz {

struct Target {
  std::string_view name;
  // Reads the bytes and uses what it has read. Refusing them with an InputError is as good. Any
  // other exception is a fault.
  void (*read)(std::string_view bytes);

  void run(std::string_view bytes) const;
};

std::span<const Target> targets();

}  // namespace clotscan::fuzz
