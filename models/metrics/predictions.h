// What a model said of some rows, beside what was true, and how to resample them.
#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

namespace clotscan::metrics {

// One entry for each row. Every number is finite.
struct Predictions {
  std::vector<double> predicted;  // A number, a probability, or any score that rises with risk.
  std::vector<double> truth;      // Of an outcome that occurs or does not: 1 or 0.
  // Any number that the rows of one patient share. Empty: each row is a patient.
  std::vector<std::size_t> patients;

  [[nodiscard]] std::size_t size() const { return truth.size(); }
};

// The same seed gives the same intervals on any number of threads.
struct Resampling {
  std::size_t resamples = 1000;
  std::uint64_t seed = 0;
  std::size_t threads = 1;
};

struct Point {
  double x = 0;
  double y = 0;
};

}  // namespace clotscan::metrics
