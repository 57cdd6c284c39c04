// Times a forest on a matrix that peer_forest.py wrote: `forest_timer MATRIX LABELS THREADS`.
//
// It fits 100 trees on the first LABELS rows and scores the others. It prints the median seconds of
// each, and the accuracy.

#include <fmt/format.h>

#include <algorithm>
#include <chrono>
#include <cstdint>
#include <cstdio>
#include <fstream>
#include <sstream>
#include <string>
#include <vector>

#include "corpora/archive.h"
#include "models/learners/classifier.h"

namespace clotscan::learners {
namespace {

constexpr std::size_t rounds = 7;

double median(std::vector<double> values) {
  std::ranges::sort(values);
  return values[values.size() / 2];
}

void time_forest(ArchiveReader& in, std::size_t labels, std::size_t threads) {
  Matrix matrix = Matrix::sparse(in.number<std::uint64_t>());
  const auto classes = in.numbers<ClassIndex>();
  while (matrix.rows() < classes.size()) {
    matrix.append({in.numbers<float>(), in.numbers<std::uint32_t>()});
  }
  const std::vector<std::size_t> rows = all_rows(matrix);
  const auto pool = std::span(rows).subspan(labels);
  const Examples examples{matrix, std::span(rows).first(labels), classes,
                          std::ranges::max(classes) + std::size_t{1}};

  using Clock = std::chrono::steady_clock;
  using Seconds = std::chrono::duration<double>;
  std::vector<double> fitting, scoring, accuracy;
  for (std::uint64_t seed = 0; seed < rounds; ++seed) {
    const auto start = Clock::now();
    const auto forest = fit_classifier(examples, ForestOptions(), {seed, threads});
    const auto fitted = Clock::now();
    const Probabilities probabilities = forest->predict(matrix, pool, threads);
    scoring.push_back(Seconds(Clock::now() - fitted).count());
    fitting.push_back(Seconds(fitted - start).count());
    double right = 0;
    for (std::size_t i = 0; i < pool.size(); ++i) {
      right += most_probable(probabilities.row(i)) == classes[pool[i]] ? 1 : 0;
    }
    accuracy.push_back(right / static_cast<double>(pool.size()));
  }
  fmt::println("{} {} {}", median(fitting), median(scoring), median(accuracy));
}

}  // namespace
}  // namespace clotscan::learners

int main(int count, char** words) try {
  if (count != 4) throw clotscan::UsageError("give MATRIX LABELS THREADS");
  std::ostringstream bytes;
  bytes << std::ifstream(words[1], std::ios::binary).rdbuf();
  clotscan::ArchiveReader in(bytes.view(), words[1]);
  clotscan::learners::time_forest(in, std::stoul(words[2]), std::stoul(words[3]));
} catch (const std::exception& error) {
  std::fputs(error.what(), stderr);
  return 1;
}
