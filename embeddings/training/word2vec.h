// Trains Word2Vec and Doc2Vec on several threads, with the same result every time.
#pragma once

#include <cstdint>
#include <span>

#include "embeddings/training/passages.h"
#include "embeddings/vector_options.h"
#include "embeddings/weight_table.h"

namespace clotscan::embeddings {

struct Network {
  WeightTable inputs;  // No rows for PV-DBOW, which has no use for them.
  WeightTable outputs;
};

// Threads that share weights without locks, as is usual, give other vectors each run. Here each
// trains a copy of its own for a round, and the copies are then merged. `options.epochs` is set.
Network train_network(const Passages& passages, std::span<const std::uint64_t> occurrences,
                      const VectorOptions& options);

}  // namespace clotscan::embeddings
