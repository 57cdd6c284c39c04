// Shares the rows of a batch out among threads.
#pragma once

#include <algorithm>
#include <cstddef>
#include <span>
#include <vector>

#include "corpora/parallel.h"
#include "models/learners/scratch.h"

namespace clotscan::learners {

// Calls `predict(block, results, scratch)` for each block, with `width` results for each row.
template <typename Predict>
std::vector<double> predict_in_blocks(std::span<const std::size_t> rows, std::size_t width,
                                      std::size_t threads, Predict predict) {
  std::vector<double> results(rows.size() * width);
  std::vector<Scratch> scratch(std::max<std::size_t>(threads, 1));
  const std::size_t blocks = (rows.size() + block_rows - 1) / block_rows;
  parallel_for(blocks, threads, [&](std::size_t block, std::size_t worker) {
    const std::size_t first = block * block_rows;
    const std::size_t count = std::min(block_rows, rows.size() - first);
    predict(rows.subspan(first, count), std::span(results).subspan(first * width, count * width),
            scratch[worker]);
  });
  return results;
}

}  // namespace clotscan::learners
