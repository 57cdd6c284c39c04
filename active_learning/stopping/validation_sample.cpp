#include "active_learning/stopping/validation_sample.h"

#include <algorithm>
#include <cmath>
#include <map>
#include <utility>

#include "corpora/rng.h"

namespace clotscan::active {

Stratum reader_stratum(const PoolReport& report) {
  if (!report.readable) return unreadable;
  if (report.features.flagged && report.features.read_as == Label::no_vte) return flagged_negative;
  return static_cast<Stratum>(report.features.read_as);
}

std::vector<PoolIndex> draw_validation_sample(std::span<const Stratum> strata, std::size_t count,
                                              std::uint64_t seed) {
  std::map<Stratum, std::vector<PoolIndex>> members;
  for (PoolIndex i = 0; i < strata.size(); ++i) members[strata[i]].push_back(i);

  // A stratum's reports fall due at even steps, which are shorter in a larger one.
  std::vector<std::pair<double, PoolIndex>> due;
  for (auto& [stratum, reports] : members) {
    Rng(seed, stratum).shuffle(reports);
    const double step = 1 / std::sqrt(static_cast<double>(reports.size()));
    for (std::size_t i = 0; i < std::min(count, reports.size()); ++i) {
      due.emplace_back(static_cast<double>(i) * step, reports[i]);
    }
  }
  std::ranges::stable_sort(due, {}, &std::pair<double, PoolIndex>::first);
  std::vector<PoolIndex> sample(std::min(count, due.size()));
  for (std::size_t i = 0; i < sample.size(); ++i) sample[i] = due[i].second;
  return sample;
}

}  // namespace clotscan::active
