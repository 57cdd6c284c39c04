#include "embeddings/training/word_sampler.h"

#include <algorithm>
#include <cmath>
#include <limits>
#include <numeric>

namespace clotscan::embeddings {
namespace {

std::uint32_t as_fraction(double probability) {
  return static_cast<std::uint32_t>(std::clamp(probability, 0.0, 1.0) *
                                    std::numeric_limits<std::uint32_t>::max());
}

}  // namespace

WordSampler::WordSampler(std::span<const std::uint64_t> occurrences, double subsample) {
  const double total = std::accumulate(occurrences.begin(), occurrences.end(), 0.0);
  std::vector<double> shares;
  for (const std::uint64_t count : occurrences) {
    const double rarity = subsample > 0 ? subsample * total / static_cast<double>(count) : 1;
    survival_.push_back(as_fraction(std::sqrt(rarity) + rarity));
    shares.push_back(std::pow(count, 0.75));
  }

  const double sum = std::accumulate(shares.begin(), shares.end(), 0.0);
  std::vector<std::uint32_t> under;
  std::vector<std::uint32_t> over;
  for (std::uint32_t word = 0; word < shares.size(); ++word) {
    shares[word] *= static_cast<double>(shares.size()) / sum;
    (shares[word] < 1 ? under : over).push_back(word);
    aliases_.push_back({as_fraction(1), word});
  }
  while (!under.empty() && !over.empty()) {
    const std::uint32_t rare = under.back();
    const std::uint32_t common = over.back();
    under.pop_back();
    aliases_[rare] = {as_fraction(shares[rare]), common};
    shares[common] -= 1 - shares[rare];
    if (shares[common] < 1) {
      over.pop_back();
      under.push_back(common);
    }
  }
}

void WordSampler::thin(std::span<const std::uint32_t> words, Rng& rng,
                       std::vector<std::uint32_t>& kept) const {
  kept.resize(words.size());
  std::size_t count = 0;
  for (const std::uint32_t word : words) {
    kept[count] = word;
    count += static_cast<std::uint32_t>(rng()) <= survival_[word] ? 1 : 0;
  }
  kept.resize(count);
}

}  // namespace clotscan::embeddings
