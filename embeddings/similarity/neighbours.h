// Finds the most similar rows of a matrix, by cosine.
#pragma once

#include <cstdint>
#include <functional>
#include <span>
#include <vector>

#include "corpora/matrix.h"

namespace clotscan::embeddings {

struct Neighbour {
  std::uint32_t row;
  float similarity;

  bool operator==(const Neighbour&) const = default;
};

struct SearchOptions {
  std::size_t count = 5;
  float least_similarity = 0;  // A row with a cosine of 0 or less is never a neighbour.
  // Up to this many pairs, or for a few queries, every pair is compared. Otherwise Faiss proposes
  // candidates and may miss some. The similarities given are exact either way.
  std::uint64_t most_exact_pairs = 50'000'000;
  std::size_t threads = 1;  // The result is the same.
  // Called now and then, one call at a time, with the queries answered.
  std::function<void(std::size_t done)> on_progress;
};

bool compares_every_pair(std::size_t rows, std::size_t queries, const SearchOptions& options);

// For each of the `queries`, which are rows of `rows`, the other rows that are most like it: the
// most similar first, and of equals the earliest.
std::vector<std::vector<Neighbour>> find_neighbours(const Matrix& rows,
                                                    std::span<const std::size_t> queries,
                                                    const SearchOptions& options);

}  // namespace clotscan::embeddings
