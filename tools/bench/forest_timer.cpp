// Times a forest on a matrix that peer_forest.py wrote:
// `forest_timer MATRIX LABELS POOL THREADS ROUNDS`.
//
// Each round fits 100 trees on the first LABELS rows and scores the last POOL. It prints a line
// with the seconds of each, the processor seconds of each, and the accuracy.

#include <fmt/format.h>

#include <algorithm>
#include <chrono>
#include <cstdint>
#include <cstdio>
#include <ctime>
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
  std::size_t pool;
  std::size_t threads;
  std::size_t rounds;
};

struct Moment {
  double wall =
      std::chrono::duration<double>(std::chrono::steady_clock::now().time_since_epoch()).count();
  double processor = static_cast<double>(std::clock()) / CLOCKS_PER_SEC;
};

void time_forest(ArchiveReader& in, Settings settings) {
  const auto make_matrix = in.flag() ? Matrix::sparse : Matrix::dense;
  Matrix matrix = make_matrix(in.number<std::uint64_t>());
  const auto classes = in.numbers<ClassIndex>();
  in.require(settings.labels + settings.pool <= classes.size(), "too few rows");
  while (matrix.rows() < classes.size()) {
    matrix.append({in.numbers<float>(), in.numbers<std::uint32_t>()});
  }
  const std::vector<std::size_t> rows = all_rows(matrix);
  const auto pool = std::span(rows).last(settings.pool);
  const Examples examples{matrix, std::span(rows).first(settings.labels), classes,
                          std::ranges::max(classes) + std::size_t{1}};

  for (std::uint64_t seed = 0; seed < settings.rounds; ++seed) {
    const Moment start;
    const auto forest = fit_classifier(examples, ForestOptions(), {seed, settings.threads});
    const Moment fitted;
    const Probabilities probabilities = forest->predict(matrix, pool, settings.threads);
    const Moment scored;
    double right = 0;
    for (std::size_t i = 0; i < pool.size(); ++i) {
      right += most_probable(probabilities.row(i)) == classes[pool[i]] ? 1 : 0;
    }
    fmt::println("{:.6f} {:.6f} {:.6f} {:.6f} {:.4f}", fitted.wall - start.wall,
                 scored.wall - fitted.wall, fitted.processor - start.processor,
                 scored.processor - fitted.processor, right / static_cast<double>(pool.size()));
  }
}

}  // namespace
}  // namespace clotscan::learners

int main(int count, char** words) try {
  if (count != 6) throw clotscan::UsageError("give MATRIX LABELS POOL THREADS ROUNDS");
  std::ostringstream bytes;
  bytes << std::ifstream(words[1], std::ios::binary).rdbuf();
  clotscan::ArchiveReader in(bytes.view(), words[1]);
  clotscan::learners::time_forest(
      in, {std::stoul(words[2]), std::stoul(words[3]), std::stoul(words[4]), std::stoul(words[5])});
} catch (const std::exception& error) {
  std::fputs(error.what(), stderr);
  return 1;
}
