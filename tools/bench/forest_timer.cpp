// Times a forest on a matrix that peer_forest.py wrote:
// `forest_timer MATRIX LABELS THREADS ROUNDS`.
//
// Each round fits 100 trees on the first LABELS rows. It prints a line with the seconds of that,
// and the accuracy on the other rows.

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

struct Settings {
  std::size_t labels;
  std::size_t threads;
  std::size_t rounds;
};

void time_forest(ArchiveReader& in, Settings settings) {
  const auto make_matrix = in.flag() ? Matrix::sparse : Matrix::dense;
  Matrix matrix = make_matrix(in.number<std::uint64_t>());
  const auto classes = in.numbers<ClassIndex>();
  in.require(settings.labels < classes.size(), "too few rows");
  while (matrix.rows() < classes.size()) {
    matrix.append({in.numbers<float>(), in.numbers<std::uint32_t>()});
  }
  const std::vector<std::size_t> rows = all_rows(matrix);
  const auto pool = std::span(rows).subspan(settings.labels);
  const Examples examples{matrix, std::span(rows).first(settings.labels), classes,
                          std::ranges::max(classes) + std::size_t{1}};

  for (std::uint64_t seed = 0; seed < settings.rounds; ++seed) {
    const auto start = std::chrono::steady_clock::now();
    const auto forest = fit_classifier(examples, ForestOptions(), {seed, settings.threads});
    const std::chrono::duration<double> taken = std::chrono::steady_clock::now() - start;
    const Probabilities probabilities = forest->predict(matrix, pool, settings.threads);
    double right = 0;
    for (std::size_t i = 0; i < pool.size(); ++i) {
      right += most_probable(probabilities.row(i)) == classes[pool[i]] ? 1 : 0;
    }
    fmt::println("{:.6f} {:.4f}", taken.count(), right / static_cast<double>(pool.size()));
  }
}

}  // namespace
}  // namespace clotscan::learners

int main(int count, char** words) try {
  if (count != 5) throw clotscan::UsageError("give MATRIX LABELS THREADS ROUNDS");
  std::ostringstream bytes;
  bytes << std::ifstream(words[1], std::ios::binary).rdbuf();
  clotscan::ArchiveReader in(bytes.view(), words[1]);
  clotscan::learners::time_forest(
      in, {std::stoul(words[2]), std::stoul(words[3]), std::stoul(words[4])});
} catch (const std::exception& error) {
  std::fputs(error.what(), stderr);
  return 1;
}
