#include "tools/server/learning/archive.h"

#include <algorithm>
#include <cmath>

namespace clotscan::server {
namespace {

float total_weight(const active::PoolReport& report, std::span<const float> weights) {
  float sum = 0;
  for (const std::uint32_t word : report.features.words) sum += weights[word];
  return sum;
}

}  // namespace

Archive::Archive(std::vector<workspace::ReportKey> keys, const active::ReportSource& source,
                 std::vector<std::string> lexicons)
    : keys_(std::move(keys)),
      reader_(std::move(lexicons)),
      pool_(source, reader_.reader(), 1),
      squared_weights_(hybrid::bucket_count) {
  std::vector<std::uint32_t> holders(hybrid::bucket_count);
  for (active::PoolIndex i = 0; i < pool_.size(); ++i) {
    for (const std::uint32_t word : pool_[i].features.words) ++holders[word];
  }
  std::ranges::transform(holders, squared_weights_.begin(), [&](std::uint32_t count) {
    const double weight = 1 + std::log(static_cast<double>(pool_.size() + 1) / (count + 1));
    return static_cast<float>(weight * weight);
  });
  lengths_.reserve(pool_.size());
  for (active::PoolIndex i = 0; i < pool_.size(); ++i) {
    lengths_.push_back(std::sqrt(total_weight(pool_[i], squared_weights_)));
  }
}

std::optional<active::PoolIndex> Archive::find(workspace::ReportKey key) const {
  const auto found = std::ranges::lower_bound(keys_, key);
  if (found == keys_.end() || *found != key) return std::nullopt;
  return found - keys_.begin();
}

std::vector<Similar> Archive::most_similar(active::PoolIndex report, std::size_t count) const {
  std::vector<float> asked(hybrid::bucket_count);
  for (const std::uint32_t word : pool_[report].features.words) {
    asked[word] = squared_weights_[word];
  }
  std::vector<Similar> found;
  for (active::PoolIndex i = 0; i < pool_.size(); ++i) {
    const float shared = total_weight(pool_[i], asked);
    if (i == report || shared == 0) continue;
    found.push_back({keys_[i], std::min(1.0F, shared / (lengths_[i] * lengths_[report]))});
  }
  std::vector<Similar> best(std::min(count, found.size()));
  std::ranges::partial_sort_copy(found, best, [](const Similar& a, const Similar& b) {
    return a.similarity != b.similarity ? a.similarity > b.similarity : a.key < b.key;
  });
  return best;
}

}  // namespace clotscan::server
