#include "active_learning/strategies/ranking.h"

#include <algorithm>
#include <cstdint>
#include <functional>
#include <tuple>

namespace clotscan::active {

std::vector<std::size_t> highest(std::span<const double> scores, std::size_t count, Rng& rng) {
  std::vector<std::tuple<double, std::uint64_t, std::size_t>> ranked;
  ranked.reserve(scores.size());
  for (std::size_t i = 0; i < scores.size(); ++i) ranked.emplace_back(scores[i], rng(), i);
  std::vector<std::size_t> places(std::min(count, scores.size()));
  std::ranges::partial_sort(ranked, ranked.begin() + std::ssize(places), std::greater());
  for (std::size_t i = 0; i < places.size(); ++i) places[i] = std::get<2>(ranked[i]);
  return places;
}

}  // namespace clotscan::active
