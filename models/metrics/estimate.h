// A score with its 95% confidence interval.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

namespace clotscan::metrics {

// The middle 95% of a normal distribution lies within this many standard deviations.
constexpr double z_95 = 1.959963984540054;

struct Estimate {
  double value = 0;
  double low = 0;
  double high = 0;
};

// Unset where the data do not define it, as with the recall of a class that has no examples.
using Score = std::optional<Estimate>;

struct NamedScore {
  std::string_view key;    // For programs.
  std::string_view title;  // For people.
  Score score;
};

struct Spread {
  double mean;
  double deviation;  // The standard one, of a sample. 0 for a single value.
};

// Unset for no values.
std::optional<Spread> spread_of(std::span<const double> values);

struct Proportion {
  std::uint64_t hits = 0;
  std::uint64_t trials = 0;

  void add(bool hit) {
    hits += hit ? 1 : 0;
    ++trials;
  }
};

// Wilson's score interval, which stays honest at 0 and 1.
Score wilson(Proportion proportion);

// The interval holds the middle 95% of the values that resamples gave. Unset with no resamples.
Score percentile_interval(double value, std::vector<double> resampled);

}  // namespace clotscan::metrics
