// Trains GloVe (Pennington, Socher and Manning, 2014). The thread count does not change the result.
#pragma once

#include "embeddings/training/passages.h"
#include "embeddings/vector_options.h"
#include "embeddings/weight_table.h"

namespace clotscan::embeddings {

// Each of the `words` rows is the sum of a word's two vectors. `options.epochs` is set.
WeightTable train_glove(const Passages& passages, std::size_t words, const VectorOptions& options);

}  // namespace clotscan::embeddings
