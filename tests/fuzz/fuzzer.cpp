// What libFuzzer calls. The variable FUZZ_TARGET says which parser gets the bytes.
#include <algorithm>
#include <cstdint>
#include <cstdlib>

#include "tests/fuzz/targets.h"

// NOLINTNEXTLINE(readability-identifier-naming)
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* bytes, std::size_t size) {
  using namespace clotscan::fuzz;
  static const char* const name = std::getenv("FUZZ_TARGET");
  static const auto target = std::ranges::find(targets(), name, &Target::name);
  if (target == targets().end()) std::abort();
  target->run({reinterpret_cast<const char*>(bytes), size});
  return 0;
}
