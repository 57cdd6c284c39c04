// Seeded random numbers that are the same on every platform (SplitMix64).
#pragma once

#include <cstdint>
#include <limits>
#include <utility>

namespace clotscan {

class Rng {
 public:
  using result_type = std::uint64_t;

  // Each stream of a seed is a sequence of its own, so work can be shared out in any order.
  explicit Rng(std::uint64_t seed, std::uint64_t stream = 0) : state_(mix(mix(seed) + stream)) {}

  static constexpr result_type min() { return 0; }
  static constexpr result_type max() { return std::numeric_limits<result_type>::max(); }
  result_type operator()() { return mix(state_ += 0x9e3779b97f4a7c15); }

  // From 0 to bound - 1. The standard distributions differ from one library to the next.
  std::uint64_t below(std::uint64_t bound) { return (*this)() % bound; }

  // From 0 up to, but not including, 1.
  double uniform() { return static_cast<double>((*this)() >> 11) * 0x1p-53; }

  void shuffle(auto& items) {
    for (auto left = items.size(); left > 1; --left) std::swap(items[left - 1], items[below(left)]);
  }

 private:
  static constexpr std::uint64_t mix(std::uint64_t x) {
    x = (x ^ (x >> 30)) * 0xbf58476d1ce4e5b9;
    x = (x ^ (x >> 27)) * 0x94d049bb133111eb;
    return x ^ (x >> 31);
  }

  std::uint64_t state_;
};

}  // namespace clotscan
