#include "models/learners/validation.h"

#include <algorithm>
#include <map>
#include <utility>

#include "corpora/rng.h"

namespace clotscan::learners {
namespace {

Division divide_by(const auto& examples, bool stops_early, std::uint64_t seed, auto class_of) {
  Division division{.training = {examples.rows.begin(), examples.rows.end()}};
  if (!stops_early) return division;
  std::map<ClassIndex, std::size_t> sizes;
  if (examples.validation.empty()) {
    std::vector<std::size_t> rows = std::exchange(division.training, {});
    Rng(seed).shuffle(rows);
    for (const std::size_t row : rows) {
      (++sizes[class_of(row)] % 5 == 0 ? division.validation : division.training).push_back(row);
    }
    return division;
  }
  for (const std::size_t row : examples.rows) ++sizes[class_of(row)];
  std::ranges::copy_if(examples.validation, std::back_inserter(division.validation),
                       [&](std::size_t row) { return sizes.contains(class_of(row)); });
  return division;
}

}  // namespace

Division divide(const Examples& examples, std::optional<std::size_t> patience, std::uint64_t seed) {
  return divide_by(examples, patience.has_value(), seed,
                   [&](std::size_t row) { return examples.classes[row]; });
}

Division divide(const RegressionExamples& examples, std::optional<std::size_t> patience,
                std::uint64_t seed) {
  return divide_by(examples, patience.has_value(), seed, [](std::size_t) { return ClassIndex{0}; });
}

}  // namespace clotscan::learners
